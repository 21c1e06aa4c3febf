// FORMAT: 1
// The quotient may be exactly 1, and log1p of -1 is infinite.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// INPUTS: [dense<(0.31958762886597936,1.7010309278350515)> : tensor<complex<f64>>, dense<(0.89690721649484539,3.3505154639175259)> : tensor<complex<f64>>]
func.func @main(%a: complex<f64>, %b: complex<f64>) -> complex<f64> {
  %z = complex.atan2 %a, %b : complex<f64>
  %one = complex.div %z, %z : complex<f64>
  %m = complex.neg %one : complex<f64>
  %r = complex.log1p %m : complex<f64>
  return %r : complex<f64>
}
