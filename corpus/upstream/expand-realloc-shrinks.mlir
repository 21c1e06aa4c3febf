// FORMAT: 1
// A realloc to a smaller static size takes a subview of the old size from the new buffer.
// EXPECT: known-fault
// PIPELINE: expand-realloc
// KIND: invalid-ir
// PASS: expand-realloc
// REASON: slice along dimension 0 runs out-of-bounds: 3 >= 3
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: slice along dimension 0 runs out-of-bounds: 3 >= 3
module {
  func.func private @f2(%arg0: memref<4xf32>) {
    %0 = memref.realloc %arg0 : memref<4xf32> to memref<3xf32>
    return
  }
}
