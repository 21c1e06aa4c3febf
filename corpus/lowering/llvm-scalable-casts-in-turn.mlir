// FORMAT: 1
// Folded into one, these are a cast that upstream's pattern gets wrong.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @regroup(%v: vector<3x[2]xi32>) -> vector<2x[3]xi32> {
  %single = vector.shape_cast %v : vector<3x[2]xi32> to vector<2x3x[1]xi32>
  %triple = vector.shape_cast %single : vector<2x3x[1]xi32> to vector<2x[3]xi32>
  return %triple : vector<2x[3]xi32>
}
