// FORMAT: 1
// A view walks the rows of a buffer backwards with a negative stride. Every access is in
// bounds, but the address arithmetic wraps as unsigned, so it must not be marked nuw.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 4
memref.global "private" constant @data : memref<6xi64> = dense<[3, 4, 5, 6, 7, 8]>
func.func private @peek(%v: memref<3x2xi64, strided<[-2, 1], offset: 4>>, %i: index, %j: index) -> i64 {
  %r = memref.load %v[%i, %j] : memref<3x2xi64, strided<[-2, 1], offset: 4>>
  return %r : i64
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %g = memref.get_global @data : memref<6xi64>
  %v = memref.reinterpret_cast %g to offset: [4], sizes: [3, 2], strides: [-2, 1]
      : memref<6xi64> to memref<3x2xi64, strided<[-2, 1], offset: 4>>
  %r = call @peek(%v, %c2, %c1) : (memref<3x2xi64, strided<[-2, 1], offset: 4>>, index, index) -> i64
  return %r : i64
}
