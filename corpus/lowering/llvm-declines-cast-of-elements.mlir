// FORMAT: 1
// Upstream's pattern would sign-extend the descriptor.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @widen(%m: memref<2xi8>) -> memref<2xindex> {
  %wide = arith.index_cast %m : memref<2xi8> to memref<2xindex>
  return %wide : memref<2xindex>
}
