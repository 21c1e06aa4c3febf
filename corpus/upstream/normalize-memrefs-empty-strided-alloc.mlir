// FORMAT: 1
// A strided alloc with no elements gets a dynamic size, but no operand for it.
// EXPECT: known-fault
// PIPELINE: normalize-memrefs
// KIND: invalid-ir
// PASS: normalize-memrefs
// REASON: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
module {
  func.func @main() {
    %alloc = memref.alloc() : memref<0x3x3xindex, strided<[2, 4, 12]>>
    return
  }
}
