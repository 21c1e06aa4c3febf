// FORMAT: 1
// A buffer of dynamic size is tiled, copied out, and asked for its old size.
// PIPELINE: assay-remap-memref
// EXPECT: pass
// RESULT: 65
func.func private @last(%n: index) -> i64 {
  %c0 = arith.constant 0 : index
  %a = memref.alloc(%n) {assay.remap = affine_map<(i, j) -> (j, i floordiv 4, i mod 4)>} : memref<?x2xi64>
  %size = memref.dim %a, %c0 : memref<?x2xi64>
  affine.for %i = 0 to %size {
    affine.for %j = 0 to 2 {
      %k = affine.apply affine_map<(i, j) -> (i * 10 + j * 5)>(%i, %j)
      %v = arith.index_cast %k : index to i64
      affine.store %v, %a[%i, %j] : memref<?x2xi64>
    }
  }
  %b = memref.alloca(%n) : memref<?x2xi64>
  memref.copy %a, %b : memref<?x2xi64> to memref<?x2xi64>
  memref.dealloc %a : memref<?x2xi64>
  %r = affine.load %b[symbol(%size) - 1, 1] : memref<?x2xi64>
  return %r : i64
}
func.func @main() -> i64 {
  %n = arith.constant 7 : index
  %r = call @last(%n) : (index) -> i64
  return %r : i64
}
