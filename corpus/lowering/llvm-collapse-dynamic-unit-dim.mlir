// FORMAT: 1
// The last dimension of a collapsed group has size 1 only at run time, so the stride must come
// from the one before it.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 9
memref.global "private" constant @data : memref<12xi64> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
func.func private @at(%m: memref<?x?xi64, strided<[?, ?], offset: ?>>, %i: index) -> i64 {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x?xi64, strided<[?, ?], offset: ?>> into memref<?xi64, strided<[?], offset: ?>>
  %r = memref.load %flat[%i] : memref<?xi64, strided<[?], offset: ?>>
  return %r : i64
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %g = memref.get_global @data : memref<12xi64>
  %column = memref.reinterpret_cast %g to offset: [1], sizes: [3, 1], strides: [4, 1]
      : memref<12xi64> to memref<3x1xi64, strided<[4, 1], offset: 1>>
  %d = memref.cast %column : memref<3x1xi64, strided<[4, 1], offset: 1>> to memref<?x?xi64, strided<[?, ?], offset: ?>>
  %r = call @at(%d, %c2) : (memref<?x?xi64, strided<[?, ?], offset: ?>>, index) -> i64
  return %r : i64
}
