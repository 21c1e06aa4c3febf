// FORMAT: 1
// An empty subview of an empty buffer is made static, which the verifier refuses.
// EXPECT: known-fault
// RESULT: []
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify offset is out-of-bounds
// PASS: canonicalize
// REASON: offset 1 is out-of-bounds: 0 >= 0
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: offset 1 is out-of-bounds: 0 >= 0
module {
  func.func @main() -> memref<?x?x?x?xi32, strided<[?, ?, ?, 1], offset: ?>> {
    %c0 = arith.constant 0 : index
    %alloca = memref.alloca(%c0, %c0) : memref<1x?x1x?xi32>
    %subview = memref.subview %alloca[%c0, %c0, %c0, %c0] [%c0, %c0, %c0, %c0] [1, 1, 1, 1] : memref<1x?x1x?xi32> to memref<?x?x?x?xi32, strided<[?, ?, ?, 1], offset: ?>>
    return %subview : memref<?x?x?x?xi32, strided<[?, ?, ?, 1], offset: ?>>
  }
}
