// FORMAT: 1
// A product with zero is folded to zero, although that of an infinity is NaN.
// PIPELINE: canonicalize
// EXPECT: known-fault
// KIND: wrong-result
// PASS: canonicalize
func.func private @f(%x: tensor<1xf32>) -> tensor<1xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = tosa.mul %x, %zero, %shift : (tensor<1xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
func.func @main() -> tensor<1xf32> {
  %x = arith.constant dense<0x7F800000> : tensor<1xf32>
  %r = call @f(%x) : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
