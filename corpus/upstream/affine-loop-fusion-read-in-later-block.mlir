// FORMAT: 1
// The producer is erased after fusion, although a later block reads what it stored.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// PASS: affine-loop-fusion
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3.6391752577319587]
// EXPECTED: 3.6391752577319587
// ACTUAL: poison
module {
  func.func @main(%arg0: f64) -> f64 {
    %alloca = memref.alloca() : memref<5x4xf64>
    affine.for %arg1 = 0 to 5 {
      affine.for %arg2 = 0 to 4 {
        affine.store %arg0, %alloca[%arg1, %arg2] : memref<5x4xf64>
      }
    }
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to 4 {
      %1 = affine.load %alloca[%c0 + 1, %arg1] : memref<5x4xf64>
      %2 = arith.maximumf %1, %1 : f64
    }
    cf.br ^bb1
  ^bb1:  // pred: ^bb0
    %0 = affine.load %alloca[%c0, %c0] : memref<5x4xf64>
    return %0 : f64
  }
}
