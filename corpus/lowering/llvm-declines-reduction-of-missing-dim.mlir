// FORMAT: 1
// The verifier passes over a reduced dimension that does not exist.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @sum(%v: vector<2xi32>, %start: vector<2xi32>) -> vector<2xi32> {
  %r = vector.multi_reduction <add>, %v, %start [5] : vector<2xi32> to vector<2xi32>
  return %r : vector<2xi32>
}
