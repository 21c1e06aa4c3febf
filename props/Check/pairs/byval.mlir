// WANT: finding
// The original returns 1 (the callee has a copy) and the second module 7.
llvm.func internal @g(%p: !llvm.ptr {llvm.byval = i32}) {
  %z = llvm.mlir.constant(7 : i32) : i32
  llvm.store %z, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %p : i32, !llvm.ptr
  llvm.call @g(%p) : (!llvm.ptr {llvm.byval = i32}) -> ()
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
// -----
llvm.func internal @g(%p: !llvm.ptr) {
  %z = llvm.mlir.constant(7 : i32) : i32
  llvm.store %z, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %p = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %p : i32, !llvm.ptr
  llvm.call @g(%p) : (!llvm.ptr) -> ()
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
