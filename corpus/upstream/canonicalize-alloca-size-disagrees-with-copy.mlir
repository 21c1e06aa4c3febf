// FORMAT: 1
// A constant size is folded into an alloca, and a copy then has two sizes.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op requires the same shape for all operands
// PATTERN: SimplifyAllocConst<memref::AllocaOp>
// PASS: canonicalize
// REASON: 'memref.copy' op requires the same shape for all operands
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.copy' op requires the same shape for all operands
module {
  func.func @main(%arg0: memref<1xi32>) {
    %c2 = arith.constant 2 : index
    %alloca = memref.alloca(%c2) : memref<?xi32>
    memref.copy %arg0, %alloca : memref<1xi32> to memref<?xi32>
    return
  }
}
