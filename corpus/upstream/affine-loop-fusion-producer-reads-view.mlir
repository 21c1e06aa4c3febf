// FORMAT: 1
// The producer reads a view of a buffer that the consumer writes, and the two are fused.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[-1.29289424, -0.89774698]> : tensor<2xf32>, dense<[0.0329289436, -1.22183704]> : tensor<2xf32>]
// EXPECTED: [0.032928944, -1.221837]
// ACTUAL: [0.032928944, 0.032928944]
// DETAILS: 1 of 2 elements differ, the first at [1]
// DETAILS: the largest error is 1.25 absolute and 1.03 relative
module {
  func.func @main(%arg0: memref<2xf32>, %arg1: memref<2xf32>) {
    affine.for %arg2 = 0 to 2 {
      %c0 = arith.constant 0 : index
      %subview = memref.subview %arg1[%arg2] [1] [0] : memref<2xf32> to memref<1xf32, strided<[0], offset: ?>>
      %0 = affine.load %subview[%c0] : memref<1xf32, strided<[0], offset: ?>>
      affine.store %0, %arg0[%arg2] : memref<2xf32>
    }
    affine.for %arg2 = 0 to 2 {
      %0 = affine.load %arg0[%arg2] : memref<2xf32>
      affine.store %0, %arg1[1] : memref<2xf32>
    }
    return
  }
}
