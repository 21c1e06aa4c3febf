// FORMAT: 1
// The verifier does not know that maxnumf is for floats.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @raise(%m: memref<i32>, %x: i32) -> i32 {
  %old = memref.atomic_rmw maxnumf %x, %m[] : (i32, memref<i32>) -> i32
  return %old : i32
}
