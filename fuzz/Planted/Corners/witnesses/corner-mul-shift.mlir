// In @corner the product is shifted right.
// PIPELINE: planted-corner-mul-shift
func.func @ordinary(%narrow: tensor<4xi8>) -> tensor<4xi32> {
  %t = tosa.cast %narrow : (tensor<4xi8>) -> tensor<4xi32>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.mul %t, %t, %shift : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @corner(%narrow: tensor<4xi8>) -> tensor<4xi32> {
  %t = tosa.cast %narrow : (tensor<4xi8>) -> tensor<4xi32>
  %shift = "tosa.const"() {values = dense<2> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.mul %t, %t, %shift : (tensor<4xi32>, tensor<4xi32>, tensor<1xi8>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}
