// FORMAT: 1
// A sibling loop with a result is fused, and erased while its result is still used.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: invalid-ir
// WHY: fails-to-verify op failed to verify that type of matches element
// PASS: affine-loop-fusion
// REASON: 'memref.store' op failed to verify that type of 'value' matches element type of 'memref'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.store' op failed to verify that type of 'value' matches element type of 'memref'
module {
  func.func @main(%arg0: memref<f32>) {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %cst) -> (f32) {
      %2 = affine.load %arg0[] : memref<f32>
      affine.yield %2 : f32
    }
    %1 = affine.for %arg1 = 0 to 1 iter_args(%arg2 = %0) -> (f32) {
      %2 = affine.load %arg0[] : memref<f32>
      affine.yield %2 : f32
    }
    memref.store %1, %arg0[] : memref<f32>
    return
  }
}
