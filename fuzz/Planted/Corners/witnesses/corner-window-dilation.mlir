// The window takes every second element.
// PIPELINE: planted-corner-window-dilation
func.func @corner(%in: tensor<1x5x1xi32>, %filter: tensor<2x1x1xi32>, %out: tensor<1x3x1xi32>) -> tensor<1x3x1xi32> {
  %r = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>}
      ins(%in, %filter : tensor<1x5x1xi32>, tensor<2x1x1xi32>) outs(%out : tensor<1x3x1xi32>) -> tensor<1x3x1xi32>
  return %r : tensor<1x3x1xi32>
}
