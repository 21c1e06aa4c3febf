// FORMAT: 1
// The stride of a last dimension of size 1 is not the step to the next row.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 30
memref.global "private" constant @row : memref<1x3xi32> = dense<[[10, 20, 30]]>
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %row = memref.get_global @row : memref<1x3xi32>
  %column = memref.transpose %row (i, j) -> (j, i) : memref<1x3xi32> to memref<3x1xi32, strided<[1, 3]>>
  %at = arith.constant dense<2> : vector<1xi32>
  %on = arith.constant dense<true> : vector<1xi1>
  %v = vector.gather %column[%c0, %c0] [%at], %on, %at
      : memref<3x1xi32, strided<[1, 3]>>, vector<1xi32>, vector<1xi1>, vector<1xi32> into vector<1xi32>
  %r = vector.extract %v[0] : i32 from vector<1xi32>
  return %r : i32
}
