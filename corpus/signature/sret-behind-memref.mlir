// FORMAT: 1
// The fields of the memref would push sret past the second argument.
// PIPELINE: assay-remap-signature{function=f args=1,0}
// EXPECT: declined
func.func private @f(%r: !llvm.ptr {llvm.sret = i64}, %m: memref<?xf32>) {
  return
}
