// Libraries differ on zero to a power that is not real.
// WANT: inconclusive
func.func @f() -> complex<f32> {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %z = complex.constant [1.0 : f32, 1.0 : f32] : complex<f32>
  %r = complex.pow %zero, %z : complex<f32>
  return %r : complex<f32>
}
// -----
func.func @f() -> complex<f32> {
  %r = complex.constant [0x7FC00000 : f32, 0x7FC00000 : f32] : complex<f32>
  return %r : complex<f32>
}
