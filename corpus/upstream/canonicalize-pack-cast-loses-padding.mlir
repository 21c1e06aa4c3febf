// FORMAT: 1
// A cast is folded into a linalg.pack with a dynamic tile, and the padding is lost.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: linalg::FoldTensorCastPackOp
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [2 : index, 4 : i32]
// EXPECTED: [[0, 4]]
// ACTUAL: [[0, 0]]
module {
  func.func @main(%arg0: index, %arg1: i32) -> tensor<1x?xi32> {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %cst_0 = arith.constant dense<0> : tensor<1x2xi32>
    %cast = tensor.cast %cst_0 : tensor<1x2xi32> to tensor<1x?xi32>
    %pack = linalg.pack %cst padding_value(%arg1 : i32) inner_dims_pos = [0] inner_tiles = [%arg0] into %cast : tensor<1xi32> -> tensor<1x?xi32>
    return %pack : tensor<1x?xi32>
  }
}
