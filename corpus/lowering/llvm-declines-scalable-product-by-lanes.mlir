// FORMAT: 1
// Upstream's pattern broadcasts %a to a fixed vector, and adds that to %sum.
// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=parallelarith}
// EXPECT: declined
func.func @product(%a: vector<1x1xi32>, %b: vector<1x[1]xi32>, %sum: vector<1x[1]xi32>) -> vector<1x[1]xi32> {
  %r = vector.contract {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %sum : vector<1x1xi32>, vector<1x[1]xi32> into vector<1x[1]xi32>
  %s = vector.broadcast %r : vector<1x[1]xi32> to vector<1x[1]xi32>
  return %s : vector<1x[1]xi32>
}
