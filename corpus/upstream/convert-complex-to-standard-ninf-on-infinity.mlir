// FORMAT: 1
// The expansion compares with a constant infinity, under the ninf of the op.
// PIPELINE: convert-complex-to-standard
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-complex-to-standard
func.func @f(%z: complex<f32>) -> complex<f32> {
  %r = complex.exp %z fastmath<ninf> : complex<f32>
  return %r : complex<f32>
}
