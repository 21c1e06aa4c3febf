// FORMAT: 1
// A memref.store is repeated with a slice of the producer, and overwrites a later store.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 1 differs
// ENTRY: main
// INPUTS: [-0.746452867 : f32, dense<[0.0329289436, -1.22183704, 0.663778186, -1.00693238]> : tensor<4xf32>]
// EXPECTED: [-0.74645287, -0.74645287, -0.74645287, -0.74645287]
// ACTUAL: [-0.74645287, -0.74645287, 0, -0.74645287]
// DETAILS: 1 of 4 elements differ, the first at [2]
// DETAILS: the largest error is 0.746 absolute and 1 relative
module {
  func.func @main(%arg0: f32, %arg1: memref<4xf32>) {
    %c0 = arith.constant 0 : index
    affine.store %arg0, %arg1[%c0] : memref<4xf32>
    affine.for %arg2 = 0 to 1 {
      %cst = arith.constant 0.000000e+00 : f32
      %c2 = arith.constant 2 : index
      memref.store %cst, %arg1[%c2] : memref<4xf32>
      affine.for %arg3 = 0 to 3 {
        affine.store %arg0, %arg1[-%arg3 + 3] : memref<4xf32>
      }
    }
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg1[%arg2] : memref<4xf32>
      %1 = arith.mulf %0, %arg0 : f32
    }
    return
  }
}
