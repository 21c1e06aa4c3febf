// FORMAT: 1
// The rows of this buffer have a dynamic stride, which no bare pointer can carry.
// PIPELINE: assay-lower-to-llvm{use-bare-ptr-memref-call-conv=true}
// EXPECT: declined
func.func private @take(memref<1x0xi16>)
