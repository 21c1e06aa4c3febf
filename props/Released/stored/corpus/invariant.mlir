// FORMAT: 1
// EXPECT: pass
// PIPELINE: cse
module {
  func.func @f(%arg0: memref<2xi32>) -> i32 {
    %0 = affine.load %arg0[1] : memref<2xi32>
    %1 = affine.load %arg0[1] : memref<2xi32>
    %2 = arith.addi %0, %1 : i32
    return %2 : i32
  }
}
