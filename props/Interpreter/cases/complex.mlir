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

// -----

// A subnormal divisor does not overflow on the way.
// GIVES: [2, 1]
func.func @main() -> complex<f64> {
  %z = complex.constant [1.0e-323, 5.0e-324] : complex<f64>
  %least = complex.constant [5.0e-324, 0.0] : complex<f64>
  %r = complex.div %z, %least : complex<f64>
  return %r : complex<f64>
}
