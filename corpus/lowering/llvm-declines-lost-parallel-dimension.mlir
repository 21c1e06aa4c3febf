// FORMAT: 1
// The verifier takes a parallel dimension that the result lacks, but nothing says what becomes of it.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @sum(%a: vector<4x1x1xi32>, %b: vector<1xi32>) -> vector<1xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(k, i, j) -> (j, i, k)>, affine_map<(k, i, j) -> (k)>, affine_map<(k, i, j) -> (i)>],
                        iterator_types = ["reduction", "parallel", "parallel"]}
      %a, %b, %b : vector<4x1x1xi32>, vector<1xi32> into vector<1xi32>
  return %r : vector<1xi32>
}
