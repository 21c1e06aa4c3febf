// FORMAT: 1
// Two constants of one value are equal arguments. The two zeros are not.
// PIPELINE: assay-dedup-args
// EXPECT: pass
// RESULT: -9223372036854775808
func.func private @f(%a: f64, %b: f64, %c: f64) -> f64 {
  %s = arith.addf %a, %b : f64
  %r = arith.mulf %s, %c : f64
  return %r : f64
}
func.func @main() -> i64 {
  %a = arith.constant 0.0 : f64
  %b = arith.constant 0.0 : f64
  %c = arith.constant -0.0 : f64
  %r = call @f(%a, %b, %c) : (f64, f64, f64) -> f64
  %bits = arith.bitcast %r : f64 to i64
  return %bits : i64
}
