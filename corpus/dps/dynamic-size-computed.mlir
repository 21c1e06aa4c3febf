// FORMAT: 1
// A result has a dynamic size that the callee computes from its argument.
// A caller-allocated buffer needs that computation repeated, or the function left alone.
// PIPELINE: assay-dps-wrap{memrefs=true}
// EXPECT: pass
// RESULT: 729
func.func private @padded(%n: index) -> memref<?xi64> {
  %c3 = arith.constant 3 : index
  %k = arith.constant 29 : i64
  %len = arith.addi %n, %c3 : index
  %buf = memref.alloc(%len) : memref<?xi64>
  memref.store %k, %buf[%n] : memref<?xi64>
  return %buf : memref<?xi64>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %h = arith.constant 100 : i64
  %buf = call @padded(%c4) : (index) -> memref<?xi64>
  %d = memref.dim %buf, %c0 : memref<?xi64>
  %v = memref.load %buf[%c4] : memref<?xi64>
  %di = arith.index_cast %d : index to i64
  %m = arith.muli %di, %h : i64
  %r = arith.addi %m, %v : i64
  return %r : i64
}
