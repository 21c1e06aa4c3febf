// FORMAT: 1
// A load in bounds through a negative stride becomes a getelementptr nuw with a negative
// offset, which is poison.
// EXPECT: known-fault
// PIPELINE: convert-to-llvm
// KIND: undefined-behavior
// PASS: convert-to-llvm
// REASON: @main: poison used as an address
// ENTRY: main
// INPUTS: [dense<[[46, 72, 67]]> : tensor<1x3xi64>]
// EXPECTED: 72
// ACTUAL: poison used as an address
// DETAILS:   at llvm.load in @main (<module>:18:12)
module {
  func.func @main(%arg0: memref<1x?xi64, strided<[2, -1], offset: 1>>) -> i64 {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %c0_i64 = arith.constant 0 : i64
    %0 = scf.for %arg1 = %c0 to %c2 step %c1 iter_args(%arg2 = %c0_i64) -> (i64) {
      %1 = memref.load %arg0[%c0, %arg1] : memref<1x?xi64, strided<[2, -1], offset: 1>>
      scf.yield %1 : i64
    }
    return %0 : i64
  }
}
