// FORMAT: 1
// Loops are fused across a memref.copy into a view of a buffer that the second one writes.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 1 differs
// ENTRY: main
// INPUTS: [dense<46> : tensor<i32>, dense<77> : tensor<i32>, 3 : i32]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: memref<i32>, %arg1: memref<i32>, %arg2: i32) {
    affine.for %arg3 = 0 to 1 {
      %c0_i32 = arith.constant 0 : i32
      affine.store %c0_i32, %arg0[] : memref<i32>
    }
    %expand_shape = memref.expand_shape %arg1 [] output_shape [] : memref<i32> into memref<i32>
    memref.copy %arg0, %expand_shape : memref<i32> to memref<i32>
    affine.for %arg3 = 0 to 1 {
      %0 = affine.load %arg0[] : memref<i32>
      affine.store %arg2, %arg1[] : memref<i32>
    }
    return
  }
}
