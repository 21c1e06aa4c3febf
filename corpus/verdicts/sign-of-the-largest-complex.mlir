// FORMAT: 1
// Its magnitude overflows, and its sign does not.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @sign() -> complex<f64> {
  %z = complex.constant [1.7e308, 1.7e308] : complex<f64>
  %s = complex.sign %z : complex<f64>
  return %s : complex<f64>
}
