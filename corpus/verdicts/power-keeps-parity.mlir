// FORMAT: 1
// The exponent is odd, though no float can tell.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: -1
func.func @main() -> i64 {
  %x = arith.constant -1.0 : f64
  %n = arith.constant 9223372036854775807 : i64
  %power = math.fpowi %x, %n : f64, i64
  %r = arith.fptosi %power : f64 to i64
  return %r : i64
}
