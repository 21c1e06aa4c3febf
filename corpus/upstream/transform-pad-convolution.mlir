// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op inferred operand has dimension to be greater
// PASS: transform-interpreter
// REASON: 'linalg.depthwise_conv_1d_nwc_wc' op inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 3, but found 2
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.depthwise_conv_1d_nwc_wc' op inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 3, but found 2
module {
  func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1x1xi32> {
    %0 = linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<1x1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %padded, %pad, %copy = transform.structured.pad %0 pad_to_multiple_of [2, 1] {padding_dimensions = [1, 0]} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield
    }
  }
}
