// FORMAT: 1
// The consumer reads from the private buffer an element that the producer never wrote.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 1 differs
// ENTRY: main
// INPUTS: [dense<[[46, 72, 67], [43, 96, 87]]> : tensor<2x3xi32>, dense<[[77, 60, 41], [24, 65, 12]]> : tensor<2x3xi32>, 3 : i32]
// EXPECTED: [[3, 67, 41], [24, 65, 12]]
// ACTUAL: [[3, poison, 41], [24, 65, 12]]
// DETAILS: 1 of 6 elements differ, the first at [0, 1]
module {
  func.func @main(%arg0: memref<2x3xi32>, %arg1: memref<2x3xi32>, %arg2: i32) {
    affine.for %arg3 = 0 to 2 {
      affine.for %arg4 = 0 to 2 {
        affine.store %arg2, %arg0[%arg3, %arg4 mod 4] : memref<2x3xi32>
      }
    }
    affine.for %arg3 = 0 to 1 {
      affine.for %arg4 = 0 to 2 {
        %0 = affine.load %arg0[0, %arg4 + 1] : memref<2x3xi32>
        affine.store %0, %arg1[0, %arg4] : memref<2x3xi32>
      }
    }
    return
  }
}
