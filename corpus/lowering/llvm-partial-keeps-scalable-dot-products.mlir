// FORMAT: 1
// Upstream's pattern makes a dot product for only the least number of columns.
// PIPELINE: assay-lower-to-llvm{partial=true}
// EXPECT: pass
func.func @columns(%v: vector<2xi32>, %m: vector<2x[2]xi32>, %sum: vector<[2]xi32>) -> vector<[2]xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (j)>],
                        iterator_types = ["parallel", "reduction"]}
      %v, %m, %sum : vector<2xi32>, vector<2x[2]xi32> into vector<[2]xi32>
  return %r : vector<[2]xi32>
}
