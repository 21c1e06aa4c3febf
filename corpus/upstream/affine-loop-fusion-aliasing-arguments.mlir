// FORMAT: 1
// Loops are fused across a load from another argument, which may be the same buffer.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs aliased-arguments
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs when buffer arguments alias
// ENTRY: main
// INPUTS: [dense<[46, 72, 67, 43]> : tensor<4xi32>, dense<[77, 60, 41, 24]> : tensor<4xi32>]
// EXPECTED: [60, 60, 41, 24]
// ACTUAL: [77, 60, 41, 24]
module {
  func.func @main(%arg0: memref<4xi32>, %arg1: memref<4xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 1 {
      %1 = affine.load %arg1[1] : memref<4xi32>
      affine.store %1, %arg1[%c0] : memref<4xi32>
    }
    %0 = memref.load %arg0[%c0] : memref<4xi32>
    affine.for %arg2 = 0 to 3 {
      %1 = affine.load %arg1[-%arg2 + 3] : memref<4xi32>
      %2 = arith.xori %0, %1 : i32
      affine.store %0, %arg0[0] : memref<4xi32>
    }
    return
  }
}
