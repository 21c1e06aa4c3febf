// FORMAT: 1
// A cast between two floats of one width becomes a truncation.
// PIPELINE: tosa-to-linalg
// EXPECT: known-fault
// KIND: invalid-ir
// PASS: tosa-to-linalg
func.func @f(%x: tensor<2xf16>) -> tensor<2xbf16> {
  %r = tosa.cast %x : (tensor<2xf16>) -> tensor<2xbf16>
  return %r : tensor<2xbf16>
}
