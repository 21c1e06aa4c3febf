// FORMAT: 1
// The quotient may be exactly 1, and the arc tangent of 1 and i is no number.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// INPUTS: [dense<(0.0,0.1)> : tensor<complex<f64>>, dense<(-0.5,0.1)> : tensor<complex<f64>>, dense<(-0.0,1.0)> : tensor<complex<f64>>]
func.func @main(%a: complex<f64>, %b: complex<f64>, %c: complex<f64>) -> complex<f64> {
  %z = complex.atan2 %a, %b : complex<f64>
  %one = complex.div %z, %z : complex<f64>
  %r = complex.atan2 %one, %c : complex<f64>
  return %r : complex<f64>
}
