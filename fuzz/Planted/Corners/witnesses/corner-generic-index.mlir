// The payload reads the index of its row.
// PIPELINE: planted-corner-generic-index
func.func @corner(%t: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%t : tensor<2x3xi32>) {
  ^bb0(%old: i32):
    %i = linalg.index 0 : index
    %row = arith.index_cast %i : index to i32
    %sum = arith.addi %old, %row : i32
    linalg.yield %sum : i32
  } -> tensor<2x3xi32>
  return %r : tensor<2x3xi32>
}
