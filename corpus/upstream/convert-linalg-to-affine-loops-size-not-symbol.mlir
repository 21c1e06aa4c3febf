// FORMAT: 1
// A dynamic size that is defined inside an scf.if becomes the bound of an affine.for, for
// which it is no valid symbol.
// EXPECT: known-fault
// PIPELINE: convert-linalg-to-affine-loops
// KIND: invalid-ir
// PASS: convert-linalg-to-affine-loops
// REASON: 'affine.for' op operand cannot be used as a dimension id
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.for' op operand cannot be used as a dimension id
module {
  func.func @main(%arg0: i64, %arg1: i1) {
    scf.if %arg1 {
      %0 = arith.index_cast %arg0 : i64 to index
      %alloca = memref.alloca(%0) : memref<5x?xi64>
      linalg.fill ins(%arg0 : i64) outs(%alloca : memref<5x?xi64>)
    } else {
    }
    return
  }
}
