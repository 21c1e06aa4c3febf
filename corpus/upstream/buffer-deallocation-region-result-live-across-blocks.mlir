// FORMAT: 1
// A buffer that an scf.if yields is freed at the end of its block, although a later block
// stores to it. On like programs the pass often crashes instead, in getMemrefsToRetain, so no
// kind is expected.
// EXPECT: known-fault
// PIPELINE: buffer-deallocation-pipeline
// REASON: @main: use after free
// ENTRY: main
// INPUTS: [dense<[[3, 0, 2, 3], [1, 0, 1, 3], [1, 2, 1, 2], [3, 2, 3, 1]]> : tensor<4x4xi64>, true]
// EXPECTED: [[3, 0, 2, 3], [1, 0, 1, 3], [1, 2, 1, 2], [3, 2, 3, 1]]
// ACTUAL: use after free
// DETAILS:   at memref.store in @main (<module>:35:5)
// DETAILS:   allocated by memref.alloc in @main (<module>:21:16)
// DETAILS:   freed by memref.dealloc in @main (<module>:30:5)
module {
  memref.global "private" constant @__constant_12xi64 : memref<12xi64> = dense<103>
  func.func @main(%arg0: memref<4x?xi64, strided<[?, ?], offset: ?>>, %arg1: i1) {
    %0 = memref.get_global @__constant_12xi64 : memref<12xi64>
    %c0_i64 = arith.constant 0 : i64
    %1:2 = scf.if %arg1 -> (memref<4x?xi64, strided<[?, ?], offset: ?>>, i64) {
      %c1 = arith.constant 1 : index
      %4 = memref.load %0[%c1] : memref<12xi64>
      %alloc = memref.alloc(%c1) : memref<4x?xi64>
      %cast = memref.cast %alloc : memref<4x?xi64> to memref<4x?xi64, strided<[?, ?], offset: ?>>
      scf.yield %cast, %4 : memref<4x?xi64, strided<[?, ?], offset: ?>>, i64
    } else {
      scf.yield %arg0, %c0_i64 : memref<4x?xi64, strided<[?, ?], offset: ?>>, i64
    }
    %2 = arith.trunci %1#1 : i64 to i32
    %c0_i32 = arith.constant 0 : i32
    %3 = arith.cmpi ule, %2, %c0_i32 : i32
    cf.cond_br %3, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return
  ^bb2:  // pred: ^bb0
    %c0 = arith.constant 0 : index
    memref.store %c0_i64, %1#0[%c0, %c0] : memref<4x?xi64, strided<[?, ?], offset: ?>>
    return
  }
}
