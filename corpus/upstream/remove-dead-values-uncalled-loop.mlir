// FORMAT: 1
// Crash (SIGSEGV): an uncalled private function holds an affine.for with iter_args and a store.
// PIPELINE: remove-dead-values
// EXPECT: known-fault
// KIND: crash
// PASS: remove-dead-values
// RESULT: 1
func.func private @f(%x: i64, %m: memref<i64>) -> i64 {
  %r = affine.for %i = 0 to 8 iter_args(%a = %x) -> i64 {
    affine.for %j = 0 to 2 {
      affine.store %x, %m[] : memref<i64>
    }
    affine.yield %x : i64
  }
  return %r : i64
}
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  return %one : i64
}
