// FORMAT: 1
// The argument of a declaration is normalized, although its caller passes a view that is not.
// EXPECT: known-fault
// PIPELINE: normalize-memrefs
// KIND: invalid-ir
// PASS: normalize-memrefs
// REASON: 'func.call' op operand type mismatch: expected operand type 'memref<7xindex>', but provided 'memref<3xindex, strided<[3]>>' for operand number 0
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.call' op operand type mismatch: expected operand type 'memref<7xindex>', but provided 'memref<3xindex, strided<[3]>>' for operand number 0
module {
  func.func private @f1(memref<3xindex, strided<[3]>>)
  func.func @main(%arg0: memref<8xindex>) {
    %subview = memref.subview %arg0[0] [3] [3] : memref<8xindex> to memref<3xindex, strided<[3]>>
    call @f1(%subview) : (memref<3xindex, strided<[3]>>) -> ()
    return
  }
}
