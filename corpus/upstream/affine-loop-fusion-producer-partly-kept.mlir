// FORMAT: 1
// The producer is erased, although its slices leave out an element of an argument that it wrote.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @f2: argument 0 differs
// ENTRY: f2
// INPUTS: [dense<[46, 72, 67, 43, 96]> : tensor<5xi32>]
// EXPECTED: [0, 0, 0, 0, 0]
// ACTUAL: [0, 0, 0, 0, 96]
// DETAILS: 1 of 5 elements differ, the first at [4]
module {
  func.func @f2(%arg0: memref<5xi32>) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 5 {
      affine.store %c0_i32, %arg0[%arg1] : memref<5xi32>
    }
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[%arg1] : memref<5xi32>
      affine.store %0, %arg0[%arg1 + 2] : memref<5xi32>
    }
    return
  }
}
