// FORMAT: 1
// A sibling loop is fused into an earlier one, above the load that gives its initial value.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: invalid-ir
// WHY: fails-to-verify operand does not dominate this use
// PASS: affine-loop-fusion
// REASON: operand #0 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #0 does not dominate this use
module {
  func.func @main(%arg0: memref<f32>, %arg1: memref<f32>) -> f32 {
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 1 {
      %2 = affine.load %arg1[] : memref<f32>
      affine.store %2, %arg0[] : memref<f32>
    }
    %0 = affine.load %arg0[] : memref<f32>
    %1 = affine.for %arg2 = 0 to 1 iter_args(%arg3 = %0) -> (f32) {
      %2 = affine.load %arg1[] : memref<f32>
      affine.yield %2 : f32
    }
    return %1 : f32
  }
}
