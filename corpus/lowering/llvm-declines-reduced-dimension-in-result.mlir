// FORMAT: 1
// The result has as many dimensions as are parallel, but its one is reduced.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @least(%v: vector<2xi32>, %m: vector<2x3xi32>) -> vector<2xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>],
                        iterator_types = ["parallel", "reduction"], kind = #vector.kind<minsi>}
      %v, %m, %v : vector<2xi32>, vector<2x3xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
