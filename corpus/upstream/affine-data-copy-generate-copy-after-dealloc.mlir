// FORMAT: 1
// The copy back from a local buffer is placed after the dealloc of its destination.
// EXPECT: known-fault
// PIPELINE: affine-data-copy-generate
// KIND: undefined-behavior
// PASS: affine-data-copy-generate
// REASON: @main: use after free
// ENTRY: main
// INPUTS: []
// EXPECTED: a defined run
// ACTUAL: use after free
// DETAILS:   at affine.store in @main (<module>:17:5)
// DETAILS:   allocated by memref.alloc in @main (<module>:15:14)
// DETAILS:   freed by memref.dealloc in @main (<module>:18:5)
module {
  func.func @main() {
    %alloc = memref.alloc() : memref<3x4xindex>
    %c0 = arith.constant 0 : index
    affine.store %c0, %alloc[0, 0] : memref<3x4xindex>
    memref.dealloc %alloc : memref<3x4xindex>
    return
  }
}
