// FORMAT: 1
// A scalable vector of least size 1 is reduced to its first lane.
// PIPELINE: canonicalize
// EXPECT: known-fault
// KIND: wrong-result
// PASS: canonicalize
func.func @f(%x: vector<[1]xi32>) -> i32 {
  %r = vector.reduction <xor>, %x : vector<[1]xi32> into i32
  return %r : i32
}
