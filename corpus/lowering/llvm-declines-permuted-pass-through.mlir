// FORMAT: 1
// The mask is in the order of the memref, and the pass-through in that of the vector.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @read(%m: memref<2x2xi32>, %on: vector<2x2xi1>, %else: vector<2x2xi32>, %pad: i32) -> vector<2x2xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.mask %on, %else {
    vector.transfer_read %m[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<2x2xi32>, vector<2x2xi32>
  } : vector<2x2xi1> -> vector<2x2xi32>
  return %v : vector<2x2xi32>
}
