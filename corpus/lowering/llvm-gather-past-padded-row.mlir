// FORMAT: 1
// An index that leaves its row goes on in the next one, and not in the gap.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 4
func.func @main() -> i32 {
  %all = memref.alloca() : memref<3x4xi32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = arith.constant dense<[[0, 1, -1, -1], [2, 3, -1, -1], [4, 5, -1, -1]]> : vector<3x4xi32>
  vector.store %rows, %all[%c0, %c0] : memref<3x4xi32>, vector<3x4xi32>
  %left = memref.subview %all[0, 0] [3, 2] [1, 1] : memref<3x4xi32> to memref<3x2xi32, strided<[4, 1]>>
  %at = arith.constant dense<[3]> : vector<1xi8>
  %on = arith.constant dense<true> : vector<1xi1>
  %else = arith.constant dense<9> : vector<1xi32>
  %got = vector.gather %left[%c0, %c1] [%at], %on, %else : memref<3x2xi32, strided<[4, 1]>>, vector<1xi8>, vector<1xi1>, vector<1xi32> into vector<1xi32>
  %lane = vector.extract %got[0] : i32 from vector<1xi32>
  return %lane : i32
}
