// FORMAT: 1
// Close to -1, the square of the small part is lost, and the result is infinite.
// PIPELINE: convert-complex-to-standard
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-complex-to-standard
func.func @f() -> complex<f32> {
  %z = complex.constant [-1.0 : f32, 1.0e-20 : f32] : complex<f32>
  %r = complex.log1p %z : complex<f32>
  return %r : complex<f32>
}
