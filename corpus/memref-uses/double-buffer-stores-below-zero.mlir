// FORMAT: 1
// The loop that fills the buffer would run below its start. Nothing is promised
// of that, so the pass may leave the buffer as it is.
// PIPELINE: assay-double-buffer
// EXPECT: pass
// RESULT: 7
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %a = memref.alloca() : memref<2xi64>
  %r = affine.for %never = 0 to 0 iter_args(%last = %seven) -> i64 {
    affine.for %i = 0 to 3 { affine.store %last, %a[1 - %i] : memref<2xi64> }
    %x = affine.load %a[0] : memref<2xi64>
    affine.yield %x : i64
  }
  return %r : i64
}
