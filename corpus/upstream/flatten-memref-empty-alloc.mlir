// FORMAT: 1
// An alloc with no elements is flattened to IR with a use that its definition does not
// dominate.
// EXPECT: known-fault
// RESULT: []
// PIPELINE: flatten-memref
// KIND: invalid-ir
// PASS: flatten-memref
// REASON: operand #0 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #0 does not dominate this use
module {
  func.func @main() -> memref<0x0xi32> {
    %alloc = memref.alloc() : memref<0x0xi32>
    return %alloc : memref<0x0xi32>
  }
}
