// In @corner the last lane is out of bounds, and reads as padding.
// PIPELINE: planted-corner-transfer-padding
func.func @ordinary(%t: tensor<4xi32>, %v: vector<4xi32>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0] {in_bounds = [true]} : vector<4xi32>, tensor<4xi32>
  %r = vector.transfer_read %w[%c0], %pad {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
  return %r : vector<4xi32>
}

func.func @corner(%t: tensor<3xi32>, %v: vector<4xi32>, %pad: i32) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0] : vector<4xi32>, tensor<3xi32>
  %r = vector.transfer_read %w[%c0], %pad : tensor<3xi32>, vector<4xi32>
  return %r : vector<4xi32>
}
