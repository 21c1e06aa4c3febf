// FORMAT: 1
// A producer that updates a buffer in place stays, and is repeated in its consumer.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[-1.29289424, -0.89774698]> : tensor<2xf32>]
// EXPECTED: [-2.5857885, -1.795494]
// ACTUAL: [-5.171577, -1.795494]
module {
  func.func @main(%arg0: memref<2xf32>) {
    memref.copy %arg0, %arg0 : memref<2xf32> to memref<2xf32>
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[%arg1] : memref<2xf32>
      %1 = arith.addf %0, %0 : f32
      affine.store %1, %arg0[%arg1] : memref<2xf32>
    }
    affine.for %arg1 = 0 to 1 {
      %0 = affine.load %arg0[%arg1] : memref<2xf32>
    }
    return
  }
}
