// FORMAT: 1
// LLVM's matrix intrinsic does not take lanes of index.
// PIPELINE: assay-lower-to-llvm{vector-transpose-lowering=llvmintr}
// EXPECT: pass
func.func @turn(%v: vector<2x3xindex>) -> vector<3x2xindex> {
  %t = vector.transpose %v, [1, 0] : vector<2x3xindex> to vector<3x2xindex>
  return %t : vector<3x2xindex>
}
