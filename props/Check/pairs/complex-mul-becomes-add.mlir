// WANT: finding
// complex.mul becomes complex.add.
func.func @f(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %s = complex.mul %a, %b : complex<f32>
  return %s : complex<f32>
}
// -----
func.func @f(%a: complex<f32>, %b: complex<f32>) -> complex<f32> {
  %s = complex.add %a, %b : complex<f32>
  return %s : complex<f32>
}
