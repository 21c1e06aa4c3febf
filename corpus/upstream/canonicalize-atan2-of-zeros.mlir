// FORMAT: 1
// atan2(0, 0) is 0, and is folded to NaN.
// PIPELINE: canonicalize
// EXPECT: known-fault
// KIND: wrong-result
// PASS: canonicalize
func.func @f() -> f32 {
  %zero = arith.constant 0.0 : f32
  %r = math.atan2 %zero, %zero : f32
  return %r : f32
}
