// FORMAT: 1
// The verifier does not count these indices.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @swap(%m: memref<4xf32>, %i: index, %x: f32) -> f32 {
  %old = memref.generic_atomic_rmw %m[%i, %i] : memref<4xf32> {
  ^bb0(%current: f32):
    memref.atomic_yield %x : f32
  }
  return %old : f32
}
