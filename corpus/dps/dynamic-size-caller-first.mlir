// FORMAT: 1
// A result has dynamic sizes taken straight from the callee's arguments, in swapped order.
// The caller has to allocate it, and the caller is written before the callee.
// PIPELINE: assay-dps-wrap{memrefs=true}
// EXPECT: pass
// RESULT: 539
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %c10 = arith.constant 10 : index
  %c100 = arith.constant 100 : index
  %g = call @grid(%c3, %c5) : (index, index) -> memref<?x?xi64>
  %d0 = memref.dim %g, %c0 : memref<?x?xi64>
  %d1 = memref.dim %g, %c1 : memref<?x?xi64>
  %v = memref.load %g[%c1, %c1] : memref<?x?xi64>
  %a = arith.muli %d0, %c100 : index
  %b = arith.muli %d1, %c10 : index
  %s = arith.addi %a, %b : index
  %si = arith.index_cast %s : index to i64
  %r = arith.addi %si, %v : i64
  return %r : i64
}
func.func private @grid(%cols: index, %rows: index) -> memref<?x?xi64> {
  %c1 = arith.constant 1 : index
  %k = arith.constant 9 : i64
  %g = memref.alloc(%rows, %cols) : memref<?x?xi64>
  memref.store %k, %g[%c1, %c1] : memref<?x?xi64>
  return %g : memref<?x?xi64>
}
