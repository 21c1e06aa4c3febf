// FORMAT: 1
// The user asks for returned allocations to be replaced by the out parameter, to save a copy.
// Two buffers are live together and each exit returns a different one, so they cannot share it.
// PIPELINE: buffer-results-to-out-params{hoist-static-allocs}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: buffer-results-to-out-params
// RESULT: 1347
func.func private @pick(%first: i1) -> memref<i64> {
  %u = arith.constant 13 : i64
  %v = arith.constant 47 : i64
  %a = memref.alloc() : memref<i64>
  %b = memref.alloc() : memref<i64>
  memref.store %u, %a[] : memref<i64>
  memref.store %v, %b[] : memref<i64>
  cf.cond_br %first, ^left, ^right
^left:
  return %a : memref<i64>
^right:
  return %b : memref<i64>
}
func.func @main() -> i64 {
  %t = arith.constant true
  %f = arith.constant false
  %h = arith.constant 100 : i64
  %p = call @pick(%t) : (i1) -> memref<i64>
  %q = call @pick(%f) : (i1) -> memref<i64>
  %a = memref.load %p[] : memref<i64>
  %b = memref.load %q[] : memref<i64>
  %m = arith.muli %a, %h : i64
  %r = arith.addi %m, %b : i64
  return %r : i64
}
