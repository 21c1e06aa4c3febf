// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// REASON: @f: result 0 differs
// ENTRY: f
// EXPECTED: nan
// ACTUAL: 0
// A NaN in one part should spread to the other.
func.func @f(%x: complex<f64>) -> f64 {
  %z = complex.constant [1.0, 0.0] : complex<f64>
  %s = complex.div %x, %z : complex<f64>
  %i = complex.im %s : complex<f64>
  return %i : f64
}
