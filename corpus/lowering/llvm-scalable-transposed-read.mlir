// FORMAT: 1
// Upstream's patterns add the row to the index, which overflows, before they ask whether that is in bounds.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @turned(%m: memref<4x3xi32>, %j: index, %pad: i32) -> vector<2x[2]xi32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0, %j], %pad {permutation_map = affine_map<(i, j) -> (j, i)>} : memref<4x3xi32>, vector<2x[2]xi32>
  return %v : vector<2x[2]xi32>
}
