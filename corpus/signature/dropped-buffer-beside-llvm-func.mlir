// FORMAT: 1
// To drop the buffer was asked for, and is no leak, though the module has an llvm.func.
// PIPELINE: assay-remap-signature{function=main results=-1,0}
func.func @main(%x: i64) -> (memref<i32>, i64) {
  %m = memref.alloc() : memref<i32>
  return %m, %x : memref<i32>, i64
}
llvm.func internal @other() {
  llvm.return
}
