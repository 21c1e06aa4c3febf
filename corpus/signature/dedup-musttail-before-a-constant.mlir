// FORMAT: 1
// A constant becomes no instruction, so the call is still in tail position, and
// the type of its caller must stay.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: pass
llvm.func internal @callee(%x: i32, %unused: i32) -> i32 {
  llvm.return %x : i32
}
llvm.func internal @caller(%x: i32, %y: i32) -> i32 {
  %r = llvm.call musttail @callee(%x, %y) : (i32, i32) -> i32
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.return %r : i32
}
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
