// FORMAT: 1
// A nest is interchanged, although it hands its buffer to a call.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-fusion
// REASON: @main: the sequence of prints and external calls differs
// ENTRY: main
// INPUTS: [dense<[-1.29289424, -0.89774698]> : tensor<2xf32>, 0.0190115348 : f32]
// EXPECTED: ...;call @callee2 [2] 0.019011535 -0.897747;call @callee2 [2] 0.019011535 0.019011535;call @callee2 [2] 0.019011535 0.019011535;
// ACTUAL: ...;call @callee2 [2] 0.019011535 -0.897747;call @callee2 [2] 0.019011535 -0.897747;call @callee2 [2] 0.019011535 0.019011535;
module {
  func.func private @callee2(memref<2xf32>)
  func.func @main(%arg0: memref<2xf32>, %arg1: f32) {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 2 {
        func.call @callee2(%arg0) : (memref<2xf32>) -> ()
        affine.store %arg1, %arg0[%arg3] : memref<2xf32>
      }
    }
    affine.for %arg2 = 0 to 0 {
    }
    return
  }
}
