// Adding a half rounds the float just below a half up to one.
// WANT: finding
func.func @f(%x: f32) -> f32 {
  %a = math.absf %x : f32
  %r = math.round %a : f32
  return %r : f32
}
// -----
func.func @f(%x: f32) -> f32 {
  %half = arith.constant 0.5 : f32
  %a = math.absf %x : f32
  %s = arith.addf %a, %half : f32
  %r = math.floor %s : f32
  return %r : f32
}
