// FORMAT: 1
// A result becomes an out-parameter behind a wrapper that still returns it, and the pass is asked
// to leave freeing to a later one. The buffer that is copied out is then no leak of this pass.
// PIPELINE: assay-dps-wrap{memrefs=true free-copied=false}
// EXPECT: pass
// RESULT: 7
func.func @main() -> memref<i64> {
  %true = arith.constant true
  %seven = arith.constant 7 : i64
  cf.cond_br %true, ^left, ^right
^left:
  %a = memref.alloc() : memref<i64>
  memref.store %seven, %a[] : memref<i64>
  return %a : memref<i64>
^right:
  %b = memref.alloc() : memref<i64>
  return %b : memref<i64>
}
