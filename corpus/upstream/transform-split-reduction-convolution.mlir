// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op inferred operand has dimension to be but foun
// PASS: transform-interpreter
// REASON: 'linalg.generic' op inferred input/output operand #0 has shape's dimension #1 to be 1, but found 5
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.generic' op inferred input/output operand #0 has shape's dimension #1 to be 1, but found 5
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
