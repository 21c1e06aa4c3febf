// FORMAT: 1
// Where all sizes are 1, the stride is the innermost.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @stride(%m: memref<1x1xi32, strided<[?, ?], offset: ?>>) -> index {
  %one = memref.collapse_shape %m [[0, 1]] : memref<1x1xi32, strided<[?, ?], offset: ?>> into memref<1xi32, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %one : memref<1xi32, strided<[?], offset: ?>> -> memref<i32>, index, index, index
  return %stride : index
}
