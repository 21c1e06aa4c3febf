// FORMAT: 1
// No function of the module has this type, which bare pointers cannot pass.
// PIPELINE: assay-lower-to-llvm{use-bare-ptr-memref-call-conv=true}
// EXPECT: declined
func.func @relay(%callee: (memref<?xi8>) -> (), %m: memref<4xi8>) {
  %any = memref.cast %m : memref<4xi8> to memref<?xi8>
  call_indirect %callee(%any) : (memref<?xi8>) -> ()
  return
}
