// FORMAT: 1
// Upstream's pattern takes [1] for a unit dimension, and adds one lane.
// PIPELINE: assay-lower-to-llvm{vector-contract-lowering=parallelarith}
// EXPECT: declined
func.func @dot(%a: vector<[1]xi32>, %sum: i32) -> i32 {
  %r = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]}
      %a, %a, %sum : vector<[1]xi32>, vector<[1]xi32> into i32
  return %r : i32
}
