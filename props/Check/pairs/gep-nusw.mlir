// WANT: finding
// The address wraps, so nusw gives poison.
llvm.func @f() -> i64 {
  %a = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.inttoptr %a : i64 to !llvm.ptr
  %q = llvm.getelementptr %p[-16] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.ptrtoint %q : !llvm.ptr to i64
  llvm.return %r : i64
}
// -----
llvm.func @f() -> i64 {
  %a = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.inttoptr %a : i64 to !llvm.ptr
  %q = llvm.getelementptr nusw %p[-16] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.ptrtoint %q : !llvm.ptr to i64
  llvm.return %r : i64
}
