// FORMAT: 1
// A buffer with a negative stride is flattened to one that starts at its offset, so the flat
// index is negative.
// EXPECT: known-fault
// PIPELINE: flatten-memref
// KIND: undefined-behavior
// PASS: flatten-memref
// REASON: @main: out of bounds: index [-1] in sizes [2]
// ENTRY: main
// INPUTS: [dense<[[46, 72], [67, 43], [96, 87]]> : tensor<3x2xi64>]
// EXPECTED: 43
// ACTUAL: out of bounds: index [-1] in sizes [2]
// DETAILS:   at memref.load in @main (<module>:14:10)
module {
  func.func @main(%arg0: memref<3x2xi64, strided<[-2, 1], offset: 4>>) -> i64 {
    %c1 = arith.constant 1 : index
    %0 = memref.load %arg0[%c1, %c1] : memref<3x2xi64, strided<[-2, 1], offset: 4>>
    return %0 : i64
  }
}
