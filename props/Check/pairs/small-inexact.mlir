// WANT: finding
// The result is negated: a finding.
func.func @f(%x: f32) -> f32 {
  %t = math.tanh %x : f32
  %k = arith.constant 1.0e-4 : f32
  %r = arith.mulf %t, %k : f32
  return %r : f32
}
// -----
func.func @f(%x: f32) -> f32 {
  %t = math.tanh %x : f32
  %k = arith.constant 1.0e-4 : f32
  %r = arith.mulf %t, %k : f32
  %n = arith.negf %r : f32
  return %n : f32
}
