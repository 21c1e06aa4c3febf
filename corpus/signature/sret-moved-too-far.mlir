// FORMAT: 1
// LLVM takes sret only on the first or second argument.
// PIPELINE: assay-remap-signature{function=f args=2,0,1}
// EXPECT: declined
llvm.func @f(%r: !llvm.ptr {llvm.sret = i64}, %a: i64, %b: i64) {
  llvm.return
}
