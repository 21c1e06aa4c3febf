// FORMAT: 1
// A function whose address is taken is normalized, but its func.constant keeps the old type.
// EXPECT: known-fault
// PIPELINE: normalize-memrefs
// KIND: invalid-ir
// PASS: normalize-memrefs
// REASON: 'func.constant' op reference to function with mismatched type
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.constant' op reference to function with mismatched type
module {
  func.func @main(%arg0: i64, %arg1: memref<4x2xi32, strided<[3, 1], offset: 9>>) {
    %f = constant @f3 : (i64, memref<4x2xi32, strided<[3, 1], offset: 9>>) -> (i64, i32)
    %0:2 = call_indirect %f(%arg0, %arg1) : (i64, memref<4x2xi32, strided<[3, 1], offset: 9>>) -> (i64, i32)
    return
  }
  func.func private @f3(i64, memref<4x2xi32, strided<[3, 1], offset: 9>>) -> (i64, i32)
}
