// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [dense<[[-1.29289424, -0.89774698]]> : tensor<1x2xf32>]
// EXPECTED: [[0.4024788, 0.5975212]]
// ACTUAL: [[1, 1]]
// DETAILS: 2 of 2 elements differ, the first at [0, 0]
// DETAILS: the largest error is 0.598 absolute and 1.48 relative
module {
  func.func @f(%arg0: tensor<1x2xf32>) -> tensor<1x2xf32> {
    %0 = linalg.softmax dimension(1) ins(%arg0 : tensor<1x2xf32>) outs(%arg0 : tensor<1x2xf32>) -> tensor<1x2xf32>
    return %0 : tensor<1x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.softmax"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_linalg_op, %loops = transform.structured.tile_using_for %0 tile_sizes [0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield
    }
  }
}
