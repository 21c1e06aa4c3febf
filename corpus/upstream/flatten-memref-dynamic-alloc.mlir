// FORMAT: 1
// An alloc with a dynamic size is flattened to one that has no size operand.
// EXPECT: known-fault
// RESULT: []
// PIPELINE: flatten-memref
// KIND: invalid-ir
// PASS: flatten-memref
// REASON: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
module {
  func.func @main() -> memref<?x4xi32> {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc(%c0) : memref<?x4xi32>
    return %alloc : memref<?x4xi32>
  }
}
