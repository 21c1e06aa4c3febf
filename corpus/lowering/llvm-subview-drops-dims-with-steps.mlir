// FORMAT: 1
// A subview with dynamic steps drops some of its dimensions of size 1 and keeps another.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
// RESULT: 5
memref.global "private" constant @data : memref<1x3x1x2xi64> = dense<[[[[0, 1]], [[2, 3]], [[4, 5]]]]>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %g = memref.get_global @data : memref<1x3x1x2xi64>
  %v = memref.subview %g[0, 0, 0, 1] [1, 2, 1, 1] [%c1, %c2, %c1, %c1]
      : memref<1x3x1x2xi64> to memref<2x1xi64, strided<[?, ?], offset: 1>>
  %r = memref.load %v[%c1, %c0] : memref<2x1xi64, strided<[?, ?], offset: 1>>
  return %r : i64
}
