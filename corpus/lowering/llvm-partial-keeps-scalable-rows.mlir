// FORMAT: 1
// LLVM has no such type, so the op stays. Upstream's pattern would add only one row.
// PIPELINE: assay-lower-to-llvm{partial=true vector-contract-lowering=parallelarith}
// EXPECT: pass
func.func @columns(%v: vector<[1]xi32>, %m: vector<[1]x1xi32>, %sum: vector<1xi32>) -> vector<1xi32> {
  %r = vector.contract {indexing_maps = [affine_map<(j, k) -> (k)>, affine_map<(j, k) -> (k, j)>, affine_map<(j, k) -> (j)>],
                        iterator_types = ["parallel", "reduction"]}
      %v, %m, %sum : vector<[1]xi32>, vector<[1]x1xi32> into vector<1xi32>
  %w = vector.scalable.insert %r, %v[0] : vector<1xi32> into vector<[1]xi32>
  %x = vector.scalable.extract %w[0] : vector<1xi32> from vector<[1]xi32>
  return %x : vector<1xi32>
}
