// FORMAT: 1
// The stride of a transfer applies to the slower memory, so each trip rewrites the whole of the staging
// buffer, whose size is dynamic.
// PIPELINE: assay-double-buffer
// EXPECT: pass
// RESULT: 15
memref.global "private" constant @grid : memref<2x3xi64> = dense<[[1, 2, 3], [4, 5, 6]]>
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %zero = arith.constant 0 : i64
  %grid = memref.get_global @grid : memref<2x3xi64>
  %column = memref.alloca(%c2) : memref<?xi64, 1>
  %tag = memref.alloca() : memref<1xi32>
  %sum = affine.for %j = 0 to 3 iter_args(%before = %zero) -> i64 {
    affine.dma_start %grid[0, %j], %column[0], %tag[0], %c2, %c3, %c1
        : memref<2x3xi64>, memref<?xi64, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c2 : memref<1xi32>
    %lower = affine.load %column[1] : memref<?xi64, 1>
    %next = arith.addi %before, %lower : i64
    affine.yield %next : i64
  }
  return %sum : i64
}
