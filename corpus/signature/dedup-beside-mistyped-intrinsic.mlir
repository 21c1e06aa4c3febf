// FORMAT: 1
// The translation to LLVM IR crashes on the original, which is not the pass's fault.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: pass
func.func private @first(%a: i32, %b: i32) -> i32 {
  return %a : i32
}
func.func @f(%x: i32) -> i32 {
  %r = call @first(%x, %x) : (i32, i32) -> i32
  return %r : i32
}
llvm.func internal @unused(%x: i32) -> i32 {
  %r = "llvm.intr.ssub.with.overflow"(%x, %x) : (i32, i32) -> i32
  llvm.return %r : i32
}
