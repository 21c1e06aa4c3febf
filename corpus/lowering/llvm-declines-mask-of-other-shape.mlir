// FORMAT: 1
// The verifier compares only the first size of this mask with that of its vector.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @spread(%m: memref<8xi8>, %on: vector<4x2xi1>, %else: vector<4xi8>) -> vector<4xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.expandload %m[%c0], %on, %else : memref<8xi8>, vector<4x2xi1>, vector<4xi8> into vector<4xi8>
  return %r : vector<4xi8>
}
