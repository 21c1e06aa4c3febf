// expm1 keeps a small operand.
// GIVES: [1e-30, 0]
func.func @main() -> complex<f64> {
  %z = complex.constant [1.0e-30, 0.0] : complex<f64>
  %r = complex.expm1 %z : complex<f64>
  return %r : complex<f64>
}

// -----

// Far to the left, expm1 is -1 to the last bit.
// GIVES: [-1, 0]
func.func @main() -> complex<f64> {
  %z = complex.constant [-4443.0, 2.5] : complex<f64>
  %r = complex.expm1 %z : complex<f64>
  return %r : complex<f64>
}
