// FORMAT: 1
// log(exp(z)) is folded to z, although a logarithm has an angle of at most pi.
// PIPELINE: canonicalize
// EXPECT: known-fault
// KIND: wrong-result
// PASS: canonicalize
func.func @f(%re: f64) -> complex<f64> {
  %im = arith.constant 7.0 : f64
  %z = complex.create %re, %im : complex<f64>
  %e = complex.exp %z : complex<f64>
  %r = complex.log %e : complex<f64>
  return %r : complex<f64>
}
