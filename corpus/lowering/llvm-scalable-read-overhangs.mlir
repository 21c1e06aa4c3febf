// FORMAT: 1
// Upstream's fold marks this read as in bounds, which it is only at a vscale of 1.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @read(%m: memref<1xf32>, %pad: f32) -> vector<1x[1]xf32> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %m[%c0], %pad {in_bounds = [true, false], permutation_map = affine_map<(i) -> (0, i)>}
      : memref<1xf32>, vector<1x[1]xf32>
  return %v : vector<1x[1]xf32>
}
