// FORMAT: 1
// Nothing is fused, but a nest is interchanged although its inner bound depends on its outer
// loop.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: invalid-ir
// PASS: affine-loop-fusion
// REASON: operand #0 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #0 does not dominate this use
#map = affine_map<(d0) -> (d0, 2)>
module {
  func.func @main(%arg0: index, %arg1: memref<5x5xi32>) {
    affine.for %arg2 = 0 to 5 {
    }
    affine.for %arg2 = 1 to %arg0 {
      affine.for %arg3 = 0 to min #map(%arg2) step 2 {
        %c0_i32 = arith.constant 0 : i32
        affine.store %c0_i32, %arg1[3, %arg3] : memref<5x5xi32>
      }
    }
    return
  }
}
