// In @corner the wider type is an integer, so fractions are lost.
// PIPELINE: planted-corner-cast-kind
func.func @ordinary() -> tensor<2xf16> {
  %t = "tosa.const"() {values = dense<[1.25, -2.0]> : tensor<2xf16>} : () -> tensor<2xf16>
  %wide = tosa.cast %t : (tensor<2xf16>) -> tensor<2xf32>
  %r = tosa.cast %wide : (tensor<2xf32>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}

func.func @corner() -> tensor<2xf16> {
  %t = "tosa.const"() {values = dense<[1.25, -2.0]> : tensor<2xf16>} : () -> tensor<2xf16>
  %wide = tosa.cast %t : (tensor<2xf16>) -> tensor<2xi32>
  %r = tosa.cast %wide : (tensor<2xi32>) -> tensor<2xf16>
  return %r : tensor<2xf16>
}
