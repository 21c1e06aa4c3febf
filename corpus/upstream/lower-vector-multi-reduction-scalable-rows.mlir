// FORMAT: 1
// Only the least number of rows of a scalable vector is reduced, which is wrong once vscale is above 1.
// PIPELINE: lower-vector-multi-reduction{lowering-strategy=inner-reduction}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: lower-vector-multi-reduction
func.func @f(%v: vector<[2]x3xi64>, %acc: vector<[2]xi64>) -> vector<[2]xi64> {
  %r = vector.multi_reduction <add>, %v, %acc [1] : vector<[2]x3xi64> to vector<[2]xi64>
  return %r : vector<[2]xi64>
}
