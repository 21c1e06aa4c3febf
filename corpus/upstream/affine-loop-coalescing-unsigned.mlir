// FORMAT: 1
// The trips of an unsigned loop are counted as if its bounds were signed.
// EXPECT: known-fault
// PIPELINE: affine-loop-coalescing
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-coalescing
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<-1.29289424> : tensor<f32>, 3 : index]
// EXPECTED: -1.2928942
// ACTUAL: 0
// DETAILS: 1 of 1 elements differ, the first at []
// DETAILS: the largest error is 1.29 absolute and 1 relative
module {
  func.func @main(%arg0: memref<f32>, %arg1: index) {
    %c-1 = arith.constant -1 : index
    %c5 = arith.constant 5 : index
    scf.for unsigned %arg2 = %c-1 to %c5 step %arg1 {
      scf.for %arg3 = %arg1 to %c5 step %c5 {
        %cst = arith.constant 0.000000e+00 : f32
        memref.store %cst, %arg0[] : memref<f32>
      }
    }
    return
  }
}
