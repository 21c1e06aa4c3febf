// FORMAT: 1
// Upstream's ceildiv negates its dividend, which the least index does not survive.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// ENTRY: split
// INPUTS: [-9223372036854775808 : index]
func.func @split(%i: index) -> index {
  %half = affine.apply affine_map<()[s] -> (s ceildiv 2)>()[%i]
  %parts:2 = affine.delinearize_index %half into (4) : index, index
  %whole = affine.linearize_index [%parts#0, %parts#1] by (4) : index
  return %whole : index
}
