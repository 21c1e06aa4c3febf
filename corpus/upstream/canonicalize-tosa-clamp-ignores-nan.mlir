// FORMAT: 1
// A clamp between the infinities is erased, although it makes a number of NaN.
// PIPELINE: canonicalize
// EXPECT: known-fault
// KIND: wrong-result
// PASS: canonicalize
func.func private @f(%x: tensor<1xf32>) -> tensor<1xf32> {
  %r = tosa.clamp %x {min_val = 0xFF800000 : f32, max_val = 0x7F800000 : f32, nan_mode = IGNORE}
      : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
func.func @main() -> tensor<1xf32> {
  %x = arith.constant dense<0x7FC00000> : tensor<1xf32>
  %r = call @f(%x) : (tensor<1xf32>) -> tensor<1xf32>
  return %r : tensor<1xf32>
}
