// FORMAT: 1
// The verifier compares only the least sizes.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @put(%rows: vector<1x2xi32>, %row: vector<[2]xi32>) -> vector<1x2xi32> {
  %v = vector.insert %row, %rows [0] : vector<[2]xi32> into vector<1x2xi32>
  return %v : vector<1x2xi32>
}
