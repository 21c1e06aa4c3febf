// FORMAT: 1
// The angle of this power overflows, and its size is zero.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @power() -> complex<f64> {
  %z = complex.constant [-1.7e308, -1.75] : complex<f64>
  %p = complex.pow %z, %z : complex<f64>
  return %p : complex<f64>
}
