// FORMAT: 1
// Both arms write the left half, one with a parallel loop, and only that half is read.
// PIPELINE: assay-double-buffer
// EXPECT: pass
// RESULT: 24
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %four = arith.constant 4 : i64
  %a = memref.alloca() : memref<2x4xi64>
  %total = affine.for %t = 0 to 3 iter_args(%sum = %zero) -> i64 {
    affine.if affine_set<(t) : (t - 1 == 0)>(%t) {
      affine.parallel (%i, %j) = (0, 0) to (2, 2) {
        affine.store %four, %a[%i, %j] : memref<2x4xi64>
      }
    } else {
      affine.for %i = 0 to 4 {
        affine.store %one, %a[%i floordiv 2, %i mod 2] : memref<2x4xi64>
      }
    }
    %next = affine.for %i = 0 to 4 iter_args(%part = %sum) -> i64 {
      %x = affine.load %a[%i floordiv 2, %i mod 2] : memref<2x4xi64>
      %more = arith.addi %part, %x : i64
      affine.yield %more : i64
    }
    affine.yield %next : i64
  }
  return %total : i64
}
