// FORMAT: 1
// Upstream's pattern loads vscale elements for a dimension that is a broadcast.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @spread(%m: memref<1xi32>, %pad: i32) -> vector<[1]xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0], %pad {permutation_map = affine_map<(i) -> (0)>} : memref<1xi32>, vector<[1]xi32>
  return %v : vector<[1]xi32>
}
