// FORMAT: 1
// To scale these down would leave nothing of them.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 1
func.func @main() -> i64 {
  %z = complex.constant [4.940660e-324, 4.940660e-324] : complex<f64>
  %one = complex.div %z, %z : complex<f64>
  %real = complex.re %one : complex<f64>
  %r = arith.fptosi %real : f64 to i64
  return %r : i64
}
func.func @digits() -> complex<f64> {
  %x = complex.constant [1.0e-315, 3.0e-315] : complex<f64>
  %y = complex.constant [2.0e-315, 1.0e-315] : complex<f64>
  %q = complex.div %x, %y : complex<f64>
  return %q : complex<f64>
}
