// FORMAT: 1
// The loop of a compare-and-swap must not branch on an element that was never written.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 7
func.func @main() -> i64 {
  %cell = memref.alloca() : memref<i64>
  %seven = arith.constant 7 : i64
  %old = memref.generic_atomic_rmw %cell[] : memref<i64> {
  ^bb0(%x: i64):
    memref.atomic_yield %seven : i64
  }
  %r = memref.load %cell[] : memref<i64>
  return %r : i64
}
