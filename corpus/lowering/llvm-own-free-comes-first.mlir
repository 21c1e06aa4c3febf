// FORMAT: 1
// The dealloc must not call this @free, which is lowered before it.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @free(%p: !llvm.ptr) {
  return
}
func.func @release(%m: memref<f32>) {
  memref.dealloc %m : memref<f32>
  return
}
