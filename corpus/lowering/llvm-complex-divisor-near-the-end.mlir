// FORMAT: 1
// Smith's divisor overflows for this one.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 5
func.func @main() -> i64 {
  %x = complex.constant [1.0e308, 0.0] : complex<f64>
  %y = complex.constant [1.0e308, 1.0e308] : complex<f64>
  %q = complex.div %x, %y : complex<f64>
  %half = complex.re %q : complex<f64>
  %scale = arith.constant 11.0 : f64
  %scaled = arith.mulf %half, %scale : f64
  %r = arith.fptosi %scaled : f64 to i64
  return %r : i64
}
