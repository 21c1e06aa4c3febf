// FORMAT: 1
// The width of an index is known only once it is lowered.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @halves(%v: vector<2xindex>, %w: vector<4xi32>) -> (vector<4xi32>, vector<2xindex>) {
  %narrow = vector.bitcast %v : vector<2xindex> to vector<4xi32>
  %wide = vector.bitcast %w : vector<4xi32> to vector<2xindex>
  return %narrow, %wide : vector<4xi32>, vector<2xindex>
}
