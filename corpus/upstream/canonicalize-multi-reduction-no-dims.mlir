// FORMAT: 1
// A rank-2 multi_reduction over no dimensions is combined with its accumulator, where rank 1 gives the source.
// PIPELINE: canonicalize
// EXPECT: known-fault
// KIND: wrong-result
// PASS: canonicalize
// RESULT: 7
func.func private @f(%v: vector<2x2xi64>, %acc: vector<2x2xi64>) -> vector<2x2xi64> {
  %r = vector.multi_reduction <mul>, %v, %acc [] : vector<2x2xi64> to vector<2x2xi64>
  return %r : vector<2x2xi64>
}
func.func @main() -> i64 {
  %v = arith.constant dense<[[5, 6], [7, 8]]> : vector<2x2xi64>
  %a = arith.constant dense<3> : vector<2x2xi64>
  %r = call @f(%v, %a) : (vector<2x2xi64>, vector<2x2xi64>) -> vector<2x2xi64>
  %e = vector.extract %r[1, 0] : i64 from vector<2x2xi64>
  return %e : i64
}
