// FORMAT: 1
// A dynamic size of a rank-reducing subview is folded to 1, and the new subview has another
// rank than the old.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// PASS: canonicalize
// REASON: 'memref.load' op incorrect number of indices for load, expected 3 but got 2
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.load' op incorrect number of indices for load, expected 3 but got 2
module {
  func.func @main(%arg0: memref<2x2x1xindex>) -> index {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %subview = memref.subview %arg0[0, 0, %c0] [2, %c1, 1] [1, %c1, 1] : memref<2x2x1xindex> to memref<2x?xindex, strided<[2, ?], offset: ?>>
    %0 = memref.load %subview[%c0, %c0] : memref<2x?xindex, strided<[2, ?], offset: ?>>
    return %0 : index
  }
}
