// FORMAT: 1
// The buffers of both results have the alignment that @pair promises, and the call
// stops promising more. The size of the second is known only to the core.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 14
func.func private @pair(%x: i64) -> (tensor<4xi64> {llvm.align = 256}, tensor<?xi64> {llvm.align = 512}) {
  %zero = arith.constant 0 : index
  %t = tensor.splat %x : tensor<4xi64>
  %size = tensor.extract %t[%zero] : tensor<4xi64>
  %n = arith.index_cast %size : i64 to index
  %u = tensor.splat %x[%n] : tensor<?xi64>
  return %t, %u : tensor<4xi64>, tensor<?xi64>
}
func.func @main() -> i64 {
  %zero = arith.constant 0 : index
  %x = arith.constant 7 : i64
  %t, %u = call @pair(%x) {res_attrs = [{llvm.align = 4096}, {}]} : (i64) -> (tensor<4xi64>, tensor<?xi64>)
  %a = tensor.extract %t[%zero] : tensor<4xi64>
  %b = tensor.extract %u[%zero] : tensor<?xi64>
  %sum = arith.addi %a, %b : i64
  return %sum : i64
}
