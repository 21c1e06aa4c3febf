// FORMAT: 1
// Upstream's fold crashes on an empty mask with a pass-through, which here has other lanes than the mask.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @pass_on(%v: vector<1x1xi32>) -> vector<1x1xi32> {
  %on = vector.constant_mask [1] : vector<1xi1>
  %r = vector.mask %on, %v { vector.yield %v : vector<1x1xi32> } : vector<1xi1> -> vector<1x1xi32>
  return %r : vector<1x1xi32>
}
