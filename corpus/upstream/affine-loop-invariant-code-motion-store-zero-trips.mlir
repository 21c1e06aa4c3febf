// FORMAT: 1
// A store is hoisted out of a loop that has no trips.
// EXPECT: known-fault
// PIPELINE: affine-loop-invariant-code-motion
// KIND: wrong-result
// PASS: affine-loop-invariant-code-motion
// REASON: @main: argument 1 differs
// ENTRY: main
// INPUTS: [3 : i32, dense<[77, 60, 41, 24, 65, 12]> : tensor<6xi32>]
// EXPECTED: [77, 60, 41, 24, 65, 12]
// ACTUAL: [3, 60, 41, 24, 65, 12]
#map = affine_map<(d0) -> (d0)>
module {
  func.func @main(%arg0: i32, %arg1: memref<6xi32>) {
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to #map(%c0) step 2 {
      affine.store %arg0, %arg1[%c0] : memref<6xi32>
    }
    return
  }
}
