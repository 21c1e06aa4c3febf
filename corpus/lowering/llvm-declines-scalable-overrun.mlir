// FORMAT: 1
// The verifier lets a scalable part end past its whole, and LLVM does not.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @take(%whole: vector<[2]xi8>) -> vector<[4]xi8> {
  %part = vector.scalable.extract %whole[0] : vector<[4]xi8> from vector<[2]xi8>
  return %part : vector<[4]xi8>
}
