// FORMAT: 1
// The verifier does not compare the lanes of the factors with those of the sum.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @columns(%v: vector<2xf32>, %m: vector<2x2xf32>, %sum: vector<2xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (j)>],
                        iterator_types = ["parallel", "reduction"]}
      %v, %m, %sum : vector<2xf32>, vector<2x2xf32> into vector<2xi32>
  return %r : vector<2xi32>
}
