// FORMAT: 1
// Upstream's dot products multiply whatever is no integer type as a float.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
#across = {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
#dot = {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
func.func @multiply(%a: vector<2x2xindex>, %v: vector<2xindex>, %n: index) -> (vector<2x2xindex>, index) {
  %rows = vector.contract #across %a, %a, %a : vector<2x2xindex>, vector<2x2xindex> into vector<2x2xindex>
  %sum = vector.contract #dot %v, %v, %n : vector<2xindex>, vector<2xindex> into index
  return %rows, %sum : vector<2x2xindex>, index
}
