// FORMAT: 1
// Upstream's loop adds the lane to the index, which overflows, before it asks whether that is in bounds.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @column(%m: memref<2x2xi32>, %i: index, %pad: i32) -> vector<3x[1]xi32> {
  %c1 = arith.constant 1 : index
  %v = vector.transfer_read %m[%i, %c1], %pad {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (0, i)>}
      : memref<2x2xi32>, vector<3x[1]xi32>
  return %v : vector<3x[1]xi32>
}
