// FORMAT: 1
// Only the least number of rows of a scalable vector is computed.
// PIPELINE: convert-vector-to-llvm
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-vector-to-llvm
func.func @f(%x: vector<[1]x2xf32>) -> vector<[1]x2xf32> {
  %r = vector.fma %x, %x, %x : vector<[1]x2xf32>
  return %r : vector<[1]x2xf32>
}
