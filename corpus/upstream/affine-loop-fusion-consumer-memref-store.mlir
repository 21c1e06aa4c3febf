// FORMAT: 1
// A memref.store of the consumer is not seen, and a later trip of the producer overwrites it.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72]> : tensor<2xi32>]
// EXPECTED: [0, 0]
// ACTUAL: [0, 1]
// DETAILS: 1 of 2 elements differ, the first at [1]
module {
  func.func @main(%arg0: memref<2xi32>) {
    affine.for %arg1 = 0 to 2 {
      %0 = arith.index_castui %arg1 : index to i32
      affine.store %0, %arg0[%arg1] : memref<2xi32>
    }
    affine.for %arg1 = 0 to 2 {
      %0 = affine.load %arg0[%arg1] : memref<2xi32>
      %c1 = arith.constant 1 : index
      memref.store %0, %arg0[%c1] : memref<2xi32>
    }
    return
  }
}
