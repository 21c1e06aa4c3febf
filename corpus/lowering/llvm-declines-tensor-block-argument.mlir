// FORMAT: 1
// Only the argument of a block has the type that LLVM lacks.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @skip() {
  return
^never(%t: tensor<2xi8>):
  return
}
