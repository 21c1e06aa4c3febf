// FORMAT: 1
// Crash (SIGSEGV) on an affine.for with iter_args and a non-constant bound (19 of 20 runs).
// PIPELINE: int-range-optimizations
// EXPECT: known-fault
// KIND: crash
// PASS: int-range-optimizations
// RESULT: 1
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  affine.for %i = 1 to 7 {
    %r = affine.for %j = 0 to affine_map<(d) -> (d)>(%i) iter_args(%a = %one) -> i64 {
      affine.yield %a : i64
    }
  }
  return %one : i64
}
