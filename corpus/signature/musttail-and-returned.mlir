// FORMAT: 1
// LLVM rejects a musttail call between different signatures, and `returned` on
// an argument of a function that has no result.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: pass
// RESULT: 3
llvm.func @first(%a: i64, %b: i64) -> i64 attributes {sym_visibility = "private"} {
  llvm.return %a : i64
}
llvm.func @forward(%a: i64, %b: i64) -> i64 attributes {sym_visibility = "private"} {
  %r = llvm.call musttail @first(%a, %b) : (i64, i64) -> i64
  llvm.return %r : i64
}
llvm.func @set(%p: !llvm.ptr {llvm.returned}, %v: i64) -> !llvm.ptr attributes {sym_visibility = "private"} {
  llvm.store %v, %p : i64, !llvm.ptr
  llvm.return %p : !llvm.ptr
}
llvm.func @main() -> i64 {
  %three = llvm.mlir.constant(3 : i64) : i64
  %cell = llvm.alloca %three x i64 : (i64) -> !llvm.ptr
  %same = llvm.call @set(%cell, %three) : (!llvm.ptr {llvm.returned}, i64) -> !llvm.ptr
  %v = llvm.load %cell : !llvm.ptr -> i64
  %r = llvm.call @forward(%v, %v) : (i64, i64) -> i64
  llvm.return %r : i64
}
