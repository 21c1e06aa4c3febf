// FORMAT: 1
// The sign of a zero on the way decides between pi and minus pi.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @angle() -> complex<f64> {
  %y = complex.constant [1.0, 0.0] : complex<f64>
  %x = complex.constant [-0.0, -7.5] : complex<f64>
  %a = complex.atan2 %y, %x : complex<f64>
  return %a : complex<f64>
}
