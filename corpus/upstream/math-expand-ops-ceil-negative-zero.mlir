// FORMAT: 1
// The ceiling of a small negative number loses its sign.
// PIPELINE: math-expand-ops
// EXPECT: known-fault
// KIND: wrong-result
// PASS: math-expand-ops
// RESULT: -9223372036854775808
func.func private @f(%x: f64) -> f64 {
  %c = math.ceil %x : f64
  return %c : f64
}
func.func @main() -> i64 {
  %x = arith.constant -0.75 : f64
  %y = call @f(%x) : (f64) -> f64
  %r = arith.bitcast %y : f64 to i64
  return %r : i64
}
