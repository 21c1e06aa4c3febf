// FORMAT: 1
// The elements would grow, and there is no buffer for them.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @widen(%m: memref<4xi32>) -> memref<4xindex> {
  %r = arith.index_cast %m : memref<4xi32> to memref<4xindex>
  return %r : memref<4xindex>
}
