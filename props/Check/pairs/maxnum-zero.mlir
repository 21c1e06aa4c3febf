// WANT: no pass
// The original must give +0, and the second module may give either zero.
func.func @f() -> f32 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  %r = arith.maximumf %a, %b : f32
  return %r : f32
}
// -----
func.func @f() -> f32 {
  %a = arith.constant 0.0 : f32
  %b = arith.constant -0.0 : f32
  %r = arith.maxnumf %a, %b : f32
  return %r : f32
}
