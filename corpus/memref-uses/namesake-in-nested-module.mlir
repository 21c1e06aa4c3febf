// FORMAT: 1
// The address that is taken is that of another @get, in a nested module. This one can be normalised.
// PIPELINE: assay-normalize-memrefs
// EXPECT: pass
// RESULT: 7
!t = memref<6xi64, affine_map<(i) -> (i floordiv 4, i mod 4)>>
module @inner {
  func.func private @get() {
    %self = func.constant @get : () -> ()
    return
  }
}
func.func private @get(%m: !t) -> i64 {
  %v = affine.load %m[5] : !t
  return %v : i64
}
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %m = memref.alloca() : !t
  affine.store %seven, %m[5] : !t
  %v = call @get(%m) : (!t) -> i64
  return %v : i64
}
