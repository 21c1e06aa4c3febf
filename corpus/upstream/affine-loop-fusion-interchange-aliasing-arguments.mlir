// FORMAT: 1
// A nest is interchanged, although its two arguments may be the same buffer.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs aliased-arguments
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs when buffer arguments alias
// ENTRY: main
// INPUTS: [dense<[-1.29289424, -0.89774698, -0.975736558]> : tensor<3xf32>, dense<[0.0329289436, -1.22183704, 0.663778186]> : tensor<3xf32>]
// EXPECTED: [0.032928944, 0.032928944, 0.032928944]
// ACTUAL: [0.032928944, 0.6637782, 0.6637782]
module {
  func.func @main(%arg0: memref<3xf32>, %arg1: memref<3xf32>) {
    affine.for %arg2 = 0 to 3 {
      affine.for %arg3 = 0 to 2 {
        %0 = affine.load %arg1[%arg2] : memref<3xf32>
        affine.store %0, %arg0[%arg3 + 1] : memref<3xf32>
      }
    }
    affine.for %arg2 = 0 to 0 {
    }
    return
  }
}
