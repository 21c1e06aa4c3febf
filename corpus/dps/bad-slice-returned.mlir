// FORMAT: 1
// On inputs that put the slice out of bounds the original has no result to
// copy out, so the core's copy is not to blame.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 2
func.func @slice(%t: tensor<4xi64>, %at: index) -> tensor<2xi64> {
  %s = tensor.extract_slice %t[%at] [2] [1] : tensor<4xi64> to tensor<2xi64>
  return %s : tensor<2xi64>
}
func.func @main() -> i64 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi64>
  %s = call @slice(%t, %c1) : (tensor<4xi64>, index) -> tensor<2xi64>
  %r = tensor.extract %s[%c0] : tensor<2xi64>
  return %r : i64
}
