// FORMAT: 1
// Only one operand is subnormal, so the two need factors of their own.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 24
func.func @main() -> i64 {
  // 2^-1074 i over 2^-100 (1 + i/2) is 2^-974 (0.4 + 0.8 i).
  %x = complex.constant [0.0, 0x0000000000000001 : f64] : complex<f64>
  %y = complex.constant [0x39B0000000000000 : f64, 0x39A0000000000000 : f64] : complex<f64>
  %q = complex.div %x, %y : complex<f64>
  %real = complex.re %q : complex<f64>
  %up = arith.constant 0x7CD0000000000000 : f64
  %part = arith.mulf %real, %up : f64
  %many = arith.constant 61.0 : f64
  %scaled = arith.mulf %part, %many : f64
  %r = arith.fptosi %scaled : f64 to i64
  return %r : i64
}
