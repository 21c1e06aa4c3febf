// FORMAT: 1
// Upstream's pattern moves only the least number of lanes.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @whole(%row: vector<[2]xi32>, %rows: vector<3x[2]xi32>) -> vector<2x[2]xi32> {
  %same = vector.extract_strided_slice %row {offsets = [0], sizes = [2], strides = [1]} : vector<[2]xi32> to vector<[2]xi32>
  %all = vector.insert_strided_slice %same, %rows {offsets = [2, 0], strides = [1]} : vector<[2]xi32> into vector<3x[2]xi32>
  %last = vector.extract_strided_slice %all {offsets = [1], sizes = [2], strides = [1]} : vector<3x[2]xi32> to vector<2x[2]xi32>
  return %last : vector<2x[2]xi32>
}
