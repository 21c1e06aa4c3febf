// FORMAT: 1
// A constant size is folded into an alloc that is cast to another size.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// PASS: canonicalize
// REASON: 'memref.cast' op operand type 'memref<0xi8>' and result type 'memref<3xi8, strided<[?]>>' are cast incompatible
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'memref.cast' op operand type 'memref<0xi8>' and result type 'memref<3xi8, strided<[?]>>' are cast incompatible
module {
  func.func @f() -> memref<3xi8, strided<[?]>> {
    %c0 = arith.constant 0 : index
    %alloc = memref.alloc(%c0) : memref<?xi8>
    %cast = memref.cast %alloc : memref<?xi8> to memref<3xi8, strided<[?]>>
    return %cast : memref<3xi8, strided<[?]>>
  }
}
