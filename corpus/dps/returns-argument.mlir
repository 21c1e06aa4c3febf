// FORMAT: 1
// The returned buffer is the function's own argument, so there is no allocation to hoist.
// The caller only reads afterwards, so copying into an out parameter is not observable.
// PIPELINE: assay-dps-wrap{memrefs=true}
// EXPECT: unchanged
// RESULT: 84
func.func private @bump(%cell: memref<i64>) -> memref<i64> {
  %k = arith.constant 11 : i64
  %v = memref.load %cell[] : memref<i64>
  %w = arith.addi %v, %k : i64
  memref.store %w, %cell[] : memref<i64>
  return %cell : memref<i64>
}
func.func @main() -> i64 {
  %x = arith.constant 31 : i64
  %cell = memref.alloca() : memref<i64>
  memref.store %x, %cell[] : memref<i64>
  %out = call @bump(%cell) : (memref<i64>) -> memref<i64>
  %a = memref.load %out[] : memref<i64>
  %b = memref.load %cell[] : memref<i64>
  %r = arith.addi %a, %b : i64
  return %r : i64
}
