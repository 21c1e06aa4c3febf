// FORMAT: 1
// Two reversed buffers change places in a loop that runs once, and one leaves by a branch.
// PIPELINE: assay-normalize-memrefs
// EXPECT: pass
// RESULT: 7
!t = memref<3xi64, affine_map<(i) -> (4 - i * 2)>>
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i64
  %seven = arith.constant 7 : i64
  %a = memref.alloca() : !t
  %b = memref.alloca() : !t
  affine.store %five, %a[1] : !t
  affine.store %seven, %b[1] : !t
  %p, %q = scf.for %i = %c0 to %c1 step %c1 iter_args(%x = %a, %y = %b) -> (!t, !t) {
    scf.yield %y, %x : !t, !t
  }
  cf.br ^exit(%p : !t)
^exit(%m: !t):
  %r = memref.load %m[%c1] : !t
  return %r : i64
}
