// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: undefined-behavior
// WHY: undefined poison-use
// PASS: transform-interpreter
// REASON: @f: use of a poison tensor, as from a bad cast or slice
// ENTRY: f
// INPUTS: [dense<11> : tensor<1x1x1xi32>, dense<74> : tensor<1x1xi32>]
// EXPECTED: [[[825]]]
// ACTUAL: use of a poison tensor, as from a bad cast or slice
// DETAILS:   at linalg.depthwise_conv_1d_nwc_wc in @f (<module>:14:10)
module {
  func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1x1xi32> {
    %0 = linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>} ins(%arg0, %arg1 : tensor<1x1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
    return %0 : tensor<1x1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.depthwise_conv_1d_nwc_wc"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %tiled_op, %forall_op = transform.structured.tile_using_forall %0 num_threads [0, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.yield
    }
  }
}
