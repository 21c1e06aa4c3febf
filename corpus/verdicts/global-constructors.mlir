// FORMAT: 1
// RESULT: 5
// Constructors run before the entry point.
llvm.mlir.global internal @g(1 : i32) : i32
llvm.mlir.global_ctors ctors = [@init], priorities = [0 : i32], data = [#llvm.zero]
llvm.func internal @init() {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  %v = llvm.mlir.constant(5 : i32) : i32
  llvm.store %v, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @main() -> i32 {
  %p = llvm.mlir.addressof @g : !llvm.ptr
  %v = llvm.load %p : !llvm.ptr -> i32
  llvm.return %v : i32
}
