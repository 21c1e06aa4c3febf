// FORMAT: 1
// One dimension is expanded into two that are both dynamic, so their sizes can only come
// from the output shape operands and not from dividing the source size.
// PIPELINE: expand-strided-metadata
// EXPECT: known-fault
// KIND: crash
// PASS: expand-strided-metadata
// RESULT: 25
memref.global "private" constant @data : memref<6xi64> = dense<[21, 22, 23, 24, 25, 26]>
func.func private @at(%flat: memref<?xi64>, %rows: index, %cols: index) -> i64 {
  %c1 = arith.constant 1 : index
  %m = memref.expand_shape %flat [[0, 1]] output_shape [%rows, %cols] : memref<?xi64> into memref<?x?xi64>
  %r = memref.load %m[%c1, %c1] : memref<?x?xi64>
  return %r : i64
}
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %g = memref.get_global @data : memref<6xi64>
  %d = memref.cast %g : memref<6xi64> to memref<?xi64>
  %r = call @at(%d, %c2, %c3) : (memref<?xi64>, index, index) -> i64
  return %r : i64
}
