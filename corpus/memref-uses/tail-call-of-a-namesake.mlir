// FORMAT: 1
// A musttail call ties down its own callee, and not a function of that name in another module.
// PIPELINE: assay-normalize-memrefs
// EXPECT: pass
// RESULT: 7
!spread = memref<2xi64, strided<[2]>>
func.func private @read(%m: !spread) -> i64 {
  %r = affine.load %m[1] : !spread
  return %r : i64
}
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %m = memref.alloca() : !spread
  affine.store %seven, %m[1] : !spread
  %r = call @read(%m) : (!spread) -> i64
  return %r : i64
}
module @inner {
  func.func private @read()
  func.func private @relay() {
    call @read() {TailCallKind = #llvm.tailcallkind<musttail>} : () -> ()
    return
  }
}
