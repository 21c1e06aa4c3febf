// FORMAT: 1
// The verifier compares only the ranks of an inserted vector and its place.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @put(%row: vector<3xi16>, %rows: vector<2x2xi16>) -> vector<2x2xi16> {
  %r = vector.insert %row, %rows [1] : vector<3xi16> into vector<2x2xi16>
  return %r : vector<2x2xi16>
}
