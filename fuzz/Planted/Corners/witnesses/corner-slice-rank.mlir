// The slice is a column, so it drops its last dimension.
// PIPELINE: planted-corner-slice-rank
func.func @corner(%t: tensor<4x4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %column = tensor.extract_slice %t[0, 1] [2, 1] [2, 1] : tensor<4x4xi32> to tensor<2xi32>
  %r = tensor.extract %column[%c1] : tensor<2xi32>
  return %r : i32
}
