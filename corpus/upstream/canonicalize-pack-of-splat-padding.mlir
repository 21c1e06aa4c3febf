// FORMAT: 1
// A linalg.pack of a splat is folded to a splat, without its padding value.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[[46, 72]]> : tensor<1x2xi32>, 3 : i32]
// EXPECTED: [[0, 3]]
// ACTUAL: [[0, 0]]
// DETAILS: 1 of 2 elements differ, the first at [0, 1]
module {
  func.func @main(%arg0: tensor<1x2xi32>, %arg1: i32) -> tensor<1x2xi32> {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %pack = linalg.pack %cst padding_value(%arg1 : i32) inner_dims_pos = [0] inner_tiles = [2] into %arg0 : tensor<1xi32> -> tensor<1x2xi32>
    return %pack : tensor<1x2xi32>
  }
}
