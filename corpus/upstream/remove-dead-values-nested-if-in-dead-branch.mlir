// FORMAT: 1
// Crash (SIGSEGV): a never-taken branch holds an scf.if that has a result and a store.
// PIPELINE: remove-dead-values
// EXPECT: known-fault
// KIND: crash
// PASS: remove-dead-values
// RESULT: 1
module {
  func.func @main() -> i64 {
    %alloc = memref.alloc() : memref<24xi64>
    %c1_i64 = arith.constant 1 : i64
    %0 = arith.cmpi ne, %c1_i64, %c1_i64 : i64
    %1 = scf.if %0 -> (i64) {
      %true = arith.constant true
      %4 = scf.if %true -> (i64) {
        %c2147483648_i64 = arith.constant 2147483648 : i64
        scf.yield %c2147483648_i64 : i64
      } else {
        %c1_i64_2 = arith.constant 1 : i64
        affine.store %c1_i64, %alloc[2] : memref<24xi64>
        scf.yield %c1_i64_2 : i64
      }
      scf.yield %4 : i64
    } else {
      scf.yield %c1_i64 : i64
    }
    %2 = arith.muli %1, %1 : i64
    %c1_i64_0 = arith.constant 1 : i64
    %3 = arith.addi %c1_i64_0, %2 : i64
    affine.store %3, %alloc[0] : memref<24xi64>
    %c1_i64_1 = arith.constant 1 : i64
    return %c1_i64_1 : i64
  }
}
