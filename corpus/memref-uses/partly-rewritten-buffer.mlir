// FORMAT: 1
// Each iteration rewrites all but the last element, which the first iteration alone sets.
// PIPELINE: assay-double-buffer
// EXPECT: unchanged
// RESULT: 36
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %nine = arith.constant 9 : i64
  %a = memref.alloca() : memref<3xi64>
  %r = affine.for %i = 0 to 4 iter_args(%sum = %zero) -> i64 {
    affine.if affine_set<(i) : (i == 0)>(%i) {
      affine.store %nine, %a[2] : memref<3xi64>
    }
    affine.for %j = 0 to 2 {
      affine.store %zero, %a[%j] : memref<3xi64>
    }
    %v = affine.load %a[2] : memref<3xi64>
    %next = arith.addi %sum, %v : i64
    affine.yield %next : i64
  }
  return %r : i64
}
