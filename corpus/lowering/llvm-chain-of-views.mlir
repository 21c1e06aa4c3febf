// FORMAT: 1
// A buffer is expanded, transposed, sliced with a step and reduced in rank, all with dynamic
// operands; then its metadata rebuilds the view.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 20
memref.global "private" constant @data : memref<12xi64> = dense<[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>
func.func private @look(%flat: memref<?xi64>, %one: index, %two: index, %three: index) -> i64 {
  %m = memref.expand_shape %flat [[0, 1]] output_shape [%three, 4] : memref<?xi64> into memref<?x4xi64>
  %t = memref.transpose %m (i, j) -> (j, i) : memref<?x4xi64> to memref<4x?xi64, strided<[1, 4]>>
  %s = memref.subview %t[%two, 0] [1, %two] [1, %two]
      : memref<4x?xi64, strided<[1, 4]>> to memref<?xi64, strided<[?], offset: ?>>
  %x = memref.load %s[%one] : memref<?xi64, strided<[?], offset: ?>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %s
      : memref<?xi64, strided<[?], offset: ?>> -> memref<i64>, index, index, index
  %again = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride]
      : memref<i64> to memref<?xi64, strided<[?], offset: ?>>
  %y = memref.load %again[%one] : memref<?xi64, strided<[?], offset: ?>>
  %r = arith.addi %x, %y : i64
  return %r : i64
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %g = memref.get_global @data : memref<12xi64>
  %d = memref.cast %g : memref<12xi64> to memref<?xi64>
  %f = func.constant @look : (memref<?xi64>, index, index, index) -> i64
  %r = call_indirect %f(%d, %c1, %c2, %c3) : (memref<?xi64>, index, index, index) -> i64
  return %r : i64
}
