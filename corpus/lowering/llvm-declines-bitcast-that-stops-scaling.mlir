// FORMAT: 1
// The verifier compares only the least sizes of these vectors.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @join(%v: vector<[2]xi16>) -> vector<1xi32> {
  %r = vector.bitcast %v : vector<[2]xi16> to vector<1xi32>
  return %r : vector<1xi32>
}
