// FORMAT: 1
// The verifier does not look at what an empty mask yields.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @choose(%on: vector<2xi1>, %one: vector<i32>, %else: vector<2xi32>) -> vector<2xi32> {
  %r = vector.mask %on, %else { vector.yield %one : vector<i32> } : vector<2xi1> -> vector<2xi32>
  return %r : vector<2xi32>
}
