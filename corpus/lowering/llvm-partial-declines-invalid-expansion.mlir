// FORMAT: 1
// No rule takes a float's kind on integers, and upstream's patterns then
// extract a scalable part from a scalar.
// PIPELINE: assay-lower-to-llvm{partial=true}
// EXPECT: declined
func.func @least(%v: vector<2x[2]xi32>, %start: vector<2x[2]xi32>) -> vector<2x[2]xi32> {
  %r = vector.multi_reduction <minnumf>, %v, %start [] : vector<2x[2]xi32> to vector<2x[2]xi32>
  return %r : vector<2x[2]xi32>
}
