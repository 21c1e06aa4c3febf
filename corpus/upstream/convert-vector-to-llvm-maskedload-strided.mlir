// FORMAT: 1
// Lanes are read from consecutive addresses, whatever the stride of the memref.
// PIPELINE: convert-vector-to-llvm
// EXPECT: known-fault
// KIND: wrong-result
// PASS: convert-vector-to-llvm
func.func @f(%m: memref<4xi32>) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %even = memref.subview %m[0] [2] [2] : memref<4xi32> to memref<2xi32, strided<[2]>>
  %on = arith.constant dense<true> : vector<2xi1>
  %zero = arith.constant dense<0> : vector<2xi32>
  %r = vector.maskedload %even[%c0], %on, %zero : memref<2xi32, strided<[2]>>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  return %r : vector<2xi32>
}
