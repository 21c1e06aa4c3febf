// FORMAT: 1
// Unlike `vector.load`, the affine op does not compare the ranks, and upstream's patterns then read one lane twice.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @read(%m: memref<4xi32>) -> vector<1x2xi32> {
  %r = affine.vector_load %m[1] : memref<4xi32>, vector<1x2xi32>
  return %r : vector<1x2xi32>
}
