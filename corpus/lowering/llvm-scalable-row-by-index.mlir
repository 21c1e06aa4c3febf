// FORMAT: 1
// Upstream's pattern crashes on a row whose index is not constant.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @put(%row: vector<[2]xi32>, %rows: vector<3x[2]xi32>, %i: index, %j: index) -> (vector<3x[2]xi32>, i32) {
  %all = vector.insert %row, %rows [%i] : vector<[2]xi32> into vector<3x[2]xi32>
  %lane = vector.extract %all[%j, %i] : i32 from vector<3x[2]xi32>
  return %all, %lane : vector<3x[2]xi32>, i32
}
