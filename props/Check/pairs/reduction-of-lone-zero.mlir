// A sum of one lane may start from +0, which loses the sign of -0.
// WANT: pass
func.func @f() -> f32 {
  %v = arith.constant dense<-0.0> : vector<1xf32>
  %r = vector.reduction <add>, %v : vector<1xf32> into f32
  return %r : f32
}
// -----
func.func @f() -> f32 {
  %r = arith.constant 0.0 : f32
  return %r : f32
}
