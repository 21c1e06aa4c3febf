// FORMAT: 1
// A strided view with an offset is made by a reinterpret cast and appears twice in one return.
// Replacing it must cope with the repeated operand and keep addressing the same elements.
// PIPELINE: assay-normalize-memrefs
// EXPECT: pass
// RESULT: 1512
!view = memref<2x2xi64, strided<[4, 1], offset: 5>>
func.func private @window(%flat: memref<16xi64>) -> (!view, !view) {
  %v = memref.reinterpret_cast %flat to offset: [5], sizes: [2, 2], strides: [4, 1] : memref<16xi64> to !view
  return %v, %v : !view, !view
}
func.func @main() -> i64 {
  %h = arith.constant 100 : i64
  %flat = memref.alloc() : memref<16xi64>
  affine.for %i = 0 to 16 {
    %n = affine.apply affine_map<(a) -> (a + 6)>(%i)
    %v = arith.index_cast %n : index to i64
    affine.store %v, %flat[%i] : memref<16xi64>
  }
  %p, %q = call @window(%flat) : (memref<16xi64>) -> (!view, !view)
  %a = affine.load %p[1, 0] : !view
  %b = affine.load %q[0, 1] : !view
  %m = arith.muli %a, %h : i64
  %r = arith.addi %m, %b : i64
  return %r : i64
}
