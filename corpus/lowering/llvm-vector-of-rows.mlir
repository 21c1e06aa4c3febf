// FORMAT: 1
// A block of two rows is loaded and stored as one vector, for which upstream has no pattern.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 59
memref.global "private" @grid : memref<3x3xi64> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]>
func.func @main() -> i64 {
  %ten = arith.constant 10 : i64
  %m = memref.get_global @grid : memref<3x3xi64>
  %corner = affine.vector_load %m[1, 1] : memref<3x3xi64>, vector<2x2xi64>
  affine.vector_store %corner, %m[0, 0] : memref<3x3xi64>, vector<2x2xi64>
  %five = affine.load %m[0, 0] : memref<3x3xi64>
  %nine = affine.load %m[1, 1] : memref<3x3xi64>
  %fifty = arith.muli %five, %ten : i64
  %sum = arith.addi %fifty, %nine : i64
  return %sum : i64
}
