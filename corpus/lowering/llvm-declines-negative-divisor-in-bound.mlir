// FORMAT: 1
// Upstream's pattern for the loop crashes on this bound.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @f(%n: index) {
  affine.for %i = 0 to affine_map<()[n] -> (n floordiv -2)>()[%n] {
  }
  return
}
