// FORMAT: 1
// A memref of i1 has a byte for each element, but a vector is loaded from it as packed bits.
// PIPELINE: convert-vector-to-llvm
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-vector-to-llvm
func.func @f(%m: memref<8xi1>) -> vector<8xi1> {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0] : memref<8xi1>, vector<8xi1>
  return %r : vector<8xi1>
}
