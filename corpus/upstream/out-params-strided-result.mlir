// FORMAT: 1
// A result with a strided layout becomes a parameter of that type, but the caller passes a
// buffer with no layout.
// EXPECT: known-fault
// PIPELINE: buffer-results-to-out-params
// KIND: invalid-ir
// PASS: buffer-results-to-out-params
// REASON: 'func.call' op operand type mismatch: expected operand type 'memref<1xi32, strided<[1]>>', but provided 'memref<1xi32>' for operand number 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.call' op operand type mismatch: expected operand type 'memref<1xi32, strided<[1]>>', but provided 'memref<1xi32>' for operand number 1
module {
  func.func private @f2(%arg0: memref<1xi32, strided<[1]>>) -> memref<1xi32, strided<[1]>> {
    return %arg0 : memref<1xi32, strided<[1]>>
  }
  func.func @main(%arg0: memref<1xi32, strided<[1]>>) {
    %0 = call @f2(%arg0) : (memref<1xi32, strided<[1]>>) -> memref<1xi32, strided<[1]>>
    return
  }
}
