// FORMAT: 1
// A nest is interchanged across a dependence through a memref.load.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72]> : tensor<2xi32>]
// EXPECTED: [46, 46]
// ACTUAL: [72, 72]
// DETAILS: 2 of 2 elements differ, the first at [0]
module {
  func.func @main(%arg0: memref<2xi32>) {
    affine.for %arg1 = 0 to 0 {
    }
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        %0 = memref.load %arg0[%arg1] : memref<2xi32>
        affine.store %0, %arg0[%arg2] : memref<2xi32>
      }
    }
    return
  }
}
