// FORMAT: 1
// LLVM takes inalloca only on the last argument, so no out-parameter can follow.
// PIPELINE: assay-dps-wrap
// EXPECT: unchanged
func.func private @f(%t: tensor<2xi64>, %p: !llvm.ptr {llvm.inalloca = i64}) -> tensor<2xi64> {
  return %t : tensor<2xi64>
}
func.func @main(%x: i8) -> i8 {
  return %x : i8
}
