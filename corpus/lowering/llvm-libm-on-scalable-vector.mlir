// FORMAT: 1
// Upstream's pattern calls libm for only the least number of lanes.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @roots(%x: vector<2x[2]xf32>, %n: vector<2x[2]xi64>) -> (vector<2x[2]xf32>, vector<2x[2]xf32>) {
  %root = math.cbrt %x : vector<2x[2]xf32>
  %power = math.fpowi %x, %n : vector<2x[2]xf32>, vector<2x[2]xi64>
  return %root, %power : vector<2x[2]xf32>, vector<2x[2]xf32>
}
