// In @corner the padding is zero, and the input's zero point is not.
// PIPELINE: planted-corner-conv-zero-point
func.func @ordinary(%t: tensor<1x2x2x1xi8>, %weight: tensor<1x2x2x1xi8>) -> tensor<1x2x3x1xi32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %point = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %bias = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %padded = tosa.pad %t, %amounts, %zero : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x4x1xi8>
  %r = tosa.conv2d %padded, %weight, %bias, %point, %zero
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x3x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x1xi32>
  return %r : tensor<1x2x3x1xi32>
}

func.func @corner(%t: tensor<1x2x2x1xi8>, %weight: tensor<1x2x2x1xi8>) -> tensor<1x2x3x1xi32> {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %point = "tosa.const"() {values = dense<5> : tensor<1xi8>} : () -> tensor<1xi8>
  %bias = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %amounts = tosa.const_shape {values = dense<[0, 0, 1, 0, 0, 2, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %padded = tosa.pad %t, %amounts, %zero : (tensor<1x2x2x1xi8>, !tosa.shape<8>, tensor<1xi8>) -> tensor<1x3x4x1xi8>
  %r = tosa.conv2d %padded, %weight, %bias, %point, %zero
      {acc_type = i32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>}
      : (tensor<1x3x4x1xi8>, tensor<1x2x2x1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x3x1xi32>
  return %r : tensor<1x2x3x1xi32>
}
