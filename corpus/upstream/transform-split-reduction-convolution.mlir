// FORMAT: 1
// The pass reads memory that is not its own, so no kind is expected.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// PASS: transform-interpreter
module {
  func.func @f(%arg0: tensor<1x5x3xi32>, %arg1: tensor<3x3xi32>, %arg2: tensor<1x3x3xi32>) -> tensor<1x3x3xi32> {
    %0 = linalg.depthwise_conv_1d_nwc_wc ins(%arg0, %arg1 : tensor<1x5x3xi32>, tensor<3x3xi32>) outs(%arg2 : tensor<1x3x3xi32>) -> tensor<1x3x3xi32>
    return %0 : tensor<1x3x3xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {split_factor = 3 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield
    }
  }
}
