// FORMAT: 1
// A buffer with a transposing layout is written by affine stores and read by a plain load.
// Both kinds of access need their indices remapped when the layout is removed.
// PIPELINE: assay-normalize-memrefs
// EXPECT: pass
// RESULT: 12
#swap = affine_map<(r, c) -> (c, r)>
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %buf = memref.alloc() : memref<3x4xi64, #swap>
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 4 {
      %n = affine.apply affine_map<(a, b) -> (a * 10 + b)>(%i, %j)
      %v = arith.index_cast %n : index to i64
      affine.store %v, %buf[%i, %j] : memref<3x4xi64, #swap>
    }
  }
  %r = memref.load %buf[%c1, %c2] : memref<3x4xi64, #swap>
  memref.dealloc %buf : memref<3x4xi64, #swap>
  return %r : i64
}
