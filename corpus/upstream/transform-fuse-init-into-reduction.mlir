// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [dense<3.000000e+00> : tensor<1x1xf32>, dense<[[0x7FC00000, 1.000000e-01]]> : tensor<1x2xf32>]
// EXPECTED: [[nan]]
// ACTUAL: [[3]]
// DETAILS: 1 of 1 elements differ, the first at [0, 0]
module {
  func.func @f(%arg0: tensor<1x1xf32>, %arg1: tensor<1x2xf32>) -> tensor<1x1xf32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0.000000e+00 : f32
    %cst_0 = arith.constant dense<0.000000e+00> : tensor<2x1xf32>
    %padded = tensor.pad %arg0 low[0, 0] high[%c0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %cst : f32
    } : tensor<1x1xf32> to tensor<1x1xf32>
    %0 = linalg.matmul ins(%arg1, %cst_0 : tensor<1x2xf32>, tensor<2x1xf32>) outs(%padded : tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.matmul"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %transformed, %loops = transform.structured.fuse %0 tile_sizes [0, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield
    }
  }
}
