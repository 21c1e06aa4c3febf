// @corner transposes a square.
// PIPELINE: planted-corner-identity-map
func.func @ordinary(%t: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %e = tensor.empty() : tensor<3x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<3x3xi32>) outs(%e : tensor<3x3xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}

func.func @corner(%t: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %e = tensor.empty() : tensor<3x3xi32>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                       iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<3x3xi32>) outs(%e : tensor<3x3xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<3x3xi32>
  return %r : tensor<3x3xi32>
}
