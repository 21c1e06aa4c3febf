// FORMAT: 1
// The offset of a subview is folded into an affine.load, although it is no valid dimension or
// symbol there.
// EXPECT: known-fault
// PIPELINE: affine-fold-memref-alias-ops
// KIND: invalid-ir
// PASS: affine-fold-memref-alias-ops
// REASON: 'affine.load' op operand cannot be used as a dimension id
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.load' op operand cannot be used as a dimension id
module {
  func.func @main(%arg0: memref<4x2xindex>, %arg1: i64, %arg2: index, %arg3: memref<2x2xindex, strided<[4, 1], offset: 2>>) {
    %true = arith.constant true
    %0 = scf.if %true -> (index) {
      scf.yield %arg2 : index
    } else {
      affine.store %arg2, %arg3[1, 1] : memref<2x2xindex, strided<[4, 1], offset: 2>>
      %1 = arith.index_castui %arg1 : i64 to index
      %subview = memref.subview %arg0[0, %1] [3, 1] [1, 1] : memref<4x2xindex> to memref<3xindex, strided<[2], offset: ?>>
      %2 = affine.load %subview[%arg2 - 1] : memref<3xindex, strided<[2], offset: ?>>
      scf.yield %2 : index
    }
    return
  }
}
