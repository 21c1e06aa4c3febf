// FORMAT: 1
// An alloca whose layout has an offset is cast back from its flat form with offset 0.
// EXPECT: known-fault
// PIPELINE: flatten-memref
// KIND: invalid-ir
// PASS: flatten-memref
// REASON: expected result type with offset = 0 instead of 3
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: expected result type with offset = 0 instead of 3
module {
  func.func @main() {
    %alloca = memref.alloca() : memref<2x4xi32, strided<[12, 2], offset: 3>>
    %c0 = arith.constant 0 : index
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %alloca[%c0, %c0] : memref<2x4xi32, strided<[12, 2], offset: 3>>
    return
  }
}
