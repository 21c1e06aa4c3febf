// FORMAT: 1
// Upstream's pattern folds an extract through this shuffle, and crashes.
// PIPELINE: assay-lower-to-llvm{vector-transpose-lowering=llvmintr}
// EXPECT: pass
func.func @turn(%x: vector<f32>) -> vector<3x1x1xf32> {
  %row = vector.shuffle %x, %x [0, 1, 0] : vector<f32>, vector<f32>
  %cube = vector.broadcast %row : vector<3xf32> to vector<1x1x3xf32>
  %t = vector.transpose %cube, [2, 1, 0] : vector<1x1x3xf32> to vector<3x1x1xf32>
  return %t : vector<3x1x1xf32>
}
