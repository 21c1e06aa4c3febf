// FORMAT: 1
// A scalable vector of least size 1 gets only its first lane.
// PIPELINE: convert-vector-to-llvm
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-vector-to-llvm
func.func @f(%x: i32) -> vector<[1]xi32> {
  %r = vector.broadcast %x : i32 to vector<[1]xi32>
  return %r : vector<[1]xi32>
}
