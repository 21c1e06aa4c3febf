// FORMAT: 1
// A quotient that overflows is infinite, and no NaN, so a division by it gives zero.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @quotients() -> (complex<f64>, complex<f64>) {
  %huge = complex.constant [1.7e308, 0.0] : complex<f64>
  %small = complex.constant [-0.0, 0.1] : complex<f64>
  %overflows = complex.div %huge, %small : complex<f64>
  %z = complex.constant [3.5, 2.5] : complex<f64>
  %least = complex.constant [5.0e-324, 0.0] : complex<f64>
  %infinite = complex.div %z, %least : complex<f64>
  %zero = complex.div %z, %infinite : complex<f64>
  return %overflows, %zero : complex<f64>, complex<f64>
}
