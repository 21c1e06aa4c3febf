// FORMAT: 1
// Crash (SIGSEGV): a cf loop carries the result of an scf.parallel.
// EXPECT: known-fault
// PIPELINE: remove-dead-values
// KIND: crash
// PASS: remove-dead-values
// REASON: SIGSEGV
// DETAILS: in mlir::scf::ParallelOp::verify
// DETAILS: in mlir::verify
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: i32, %arg1: i64, %arg2: memref<6x2xi32>) {
    cf.br ^bb1(%arg1, %arg1 : i64, i64)
  ^bb1(%0: i64, %1: i64):  // 2 preds: ^bb0, ^bb2
    %2 = arith.cmpi slt, %1, %arg1 : i64
    cf.cond_br %2, ^bb2, ^bb3
  ^bb2:  // pred: ^bb1
    %3 = arith.index_cast %0 : i64 to index
    %c0 = arith.constant 0 : index
    memref.store %arg0, %arg2[%3, %c0] : memref<6x2xi32>
    %4 = scf.parallel (%arg3, %arg4) = (%c0, %3) to (%3, %c0) step (%3, %3) init (%arg1) -> i64 {
      %c0_i64 = arith.constant 0 : i64
      scf.reduce(%c0_i64 : i64) {
      ^bb0(%arg5: i64, %arg6: i64):
        scf.reduce.return %arg5 : i64
      }
    }
    cf.br ^bb1(%4, %1 : i64, i64)
  ^bb3:  // pred: ^bb1
    return
  }
}
