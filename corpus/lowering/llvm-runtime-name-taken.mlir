// FORMAT: 1
// The allocation needs `malloc`, and the name is taken. That shows only after
// every function has been lowered. The module must still come back as it was.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func private @malloc(f32)
func.func @make() -> memref<f32> {
  %m = memref.alloc() : memref<f32>
  return %m : memref<f32>
}
