// FORMAT: 1
// A truncation to f8E8M0FNU drops the mantissa, where the default rounding is to nearest.
// PIPELINE: arith-expand{include-f8e8m0=true}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: arith-expand
// RESULT: 8
func.func private @f(%x: f32) -> f32 {
  %t = arith.truncf %x : f32 to f8E8M0FNU
  %w = arith.extf %t : f8E8M0FNU to f32
  return %w : f32
}
func.func @main() -> i64 {
  %x = arith.constant 7.5 : f32
  %y = call @f(%x) : (f32) -> f32
  %r = arith.fptosi %y : f32 to i64
  return %r : i64
}
