// FORMAT: 1
// A cast is folded into an expand_shape whose sizes do not multiply to it.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op collapsed dim size must equal reassociation g
// PATTERN: ExpandShapeOpMemRefCastFolder
// PASS: canonicalize
// REASON: 'memref.expand_shape' op collapsed dim size (1) must equal reassociation group size (0)
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.expand_shape' op collapsed dim size (1) must equal reassociation group size (0)
module {
  func.func @main(%arg0: memref<1x1xf32>) -> memref<0x?xf32> {
    %cast = memref.cast %arg0 : memref<1x1xf32> to memref<?x1xf32>
    %collapse_shape = memref.collapse_shape %cast [[0, 1]] : memref<?x1xf32> into memref<?xf32>
    %c0 = arith.constant 0 : index
    %expand_shape = memref.expand_shape %collapse_shape [[0, 1]] output_shape [0, %c0] : memref<?xf32> into memref<0x?xf32>
    return %expand_shape : memref<0x?xf32>
  }
}
