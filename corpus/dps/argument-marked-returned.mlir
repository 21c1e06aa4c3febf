// FORMAT: 1
// The wrapper returns a new buffer, so neither it nor its call may still say that an
// argument is the result.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 7
func.func private @same(%t: tensor<i64> {llvm.returned}) -> tensor<i64> {
  return %t : tensor<i64>
}
func.func @main() -> i64 {
  %t = arith.constant dense<7> : tensor<i64>
  %r = call @same(%t) {arg_attrs = [{llvm.returned}]} : (tensor<i64>) -> tensor<i64>
  %v = tensor.extract %r[] : tensor<i64>
  return %v : i64
}
