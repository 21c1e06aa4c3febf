// FORMAT: 1
// Upstream's pattern for the loop aborts on this reduction.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @f(%x: f32) -> f32 {
  %last = affine.parallel (%i) = (0) to (3) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  return %last : f32
}
