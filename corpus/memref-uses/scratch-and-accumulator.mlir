// FORMAT: 1
// One buffer is rewritten by every iteration and may be doubled; the other carries a sum and may not.
// PIPELINE: assay-double-buffer
// EXPECT: pass
// RESULT: 126
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %scratch = memref.alloc() : memref<3xi64>
  %total = memref.alloc() : memref<1xi64>
  affine.store %zero, %total[0] : memref<1xi64>
  affine.for %i = 1 to 10 step 3 {
    affine.for %j = 0 to 3 {
      %k = affine.apply affine_map<(i, j) -> (i * 10 + j)>(%i, %j)
      %v = arith.index_cast %k : index to i64
      affine.store %v, %scratch[%j] : memref<3xi64>
    }
    %s = affine.load %scratch[2] : memref<3xi64>
    %t = affine.load %total[0] : memref<1xi64>
    %u = arith.addi %s, %t : i64
    affine.store %u, %total[0] : memref<1xi64>
  }
  %r = affine.load %total[0] : memref<1xi64>
  memref.dealloc %scratch : memref<3xi64>
  memref.dealloc %total : memref<1xi64>
  return %r : i64
}
