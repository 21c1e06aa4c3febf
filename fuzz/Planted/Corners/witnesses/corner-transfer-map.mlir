// @corner reads down a column.
// PIPELINE: planted-corner-transfer-map
func.func @ordinary(%m: memref<4x4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %m[%c0, %c0], %pad
      {in_bounds = [true], permutation_map = affine_map<(i, j) -> (j)>}
      : memref<4x4xi32>, vector<4xi32>
  return %v : vector<4xi32>
}

func.func @corner(%m: memref<4x4xi32>) -> vector<4xi32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %m[%c0, %c0], %pad
      {in_bounds = [true], permutation_map = affine_map<(i, j) -> (i)>}
      : memref<4x4xi32>, vector<4xi32>
  return %v : vector<4xi32>
}
