// FORMAT: 1
// Constant sizes are folded into a rank-reducing insert_slice, which then drops another dimension.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: InsertSliceOpConstantArgumentFolder<tensor::InsertSliceOp>
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<false> : tensor<1x2x2x1xi1>, dense<false> : tensor<1x2xi1>]
// EXPECTED: [[[[0], [0]], [[0], [0]]]]
// ACTUAL: poison
module {
  func.func @main(%arg0: tensor<1x?x2x1xi1>, %arg1: tensor<1x?xi1>) -> tensor<1x?x2x1xi1> {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c2 = arith.constant 2 : index
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[%c0, %c0, %c1, %c0] [1, %c2, 1, 1] [%c1, %c1, %c1, %c1] : tensor<1x?xi1> into tensor<1x?x2x1xi1>
    return %inserted_slice : tensor<1x?x2x1xi1>
  }
}
