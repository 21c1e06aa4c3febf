// FORMAT: 1
// A memref.atomic_rmw of the consumer is not seen, and the producer is repeated over it.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<-1.29289424> : tensor<f32>, 0.0190115348 : f32]
// EXPECTED: 0.057034604
// ACTUAL: 0.03802307
module {
  func.func @main(%arg0: memref<f32>, %arg1: f32) {
    affine.for %arg2 = 0 to 1 {
      affine.store %arg1, %arg0[] : memref<f32>
    }
    affine.for %arg2 = 0 to 2 {
      %0 = memref.atomic_rmw addf %arg1, %arg0[] : (f32, memref<f32>) -> f32
      %1 = affine.load %arg0[] : memref<f32>
      %2 = arith.addf %1, %1 : f32
    }
    return
  }
}
