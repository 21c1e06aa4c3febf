// FORMAT: 1
// A sibling loop with a result is fused, and erased while its result is still used.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: invalid-ir
// WHY: fails-to-verify operand does not dominate this use
// PASS: affine-loop-fusion
// REASON: operand #0 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #0 does not dominate this use
module {
  func.func private @f2() -> i32 {
    %alloc = memref.alloc() : memref<1xi32>
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg0 = 0 to 1 {
      affine.store %c0_i32, %alloc[%arg0] : memref<1xi32>
    }
    affine.for %arg0 = 0 to 1 {
      %1 = affine.load %alloc[0] : memref<1xi32>
      %2 = arith.subi %c0_i32, %1 : i32
    }
    %0 = affine.for %arg0 = 0 to 2 iter_args(%arg1 = %c0_i32) -> (i32) {
      %1 = affine.load %alloc[%arg0] : memref<1xi32>
      affine.yield %1 : i32
    }
    return %0 : i32
  }
}
