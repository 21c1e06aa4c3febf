// FORMAT: 1
// A tensor cannot be lowered. That is an error, and not a leftover.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
// RESULT: 3
func.func @main() -> i64 {
  %t = arith.constant dense<3> : tensor<i64>
  %r = tensor.extract %t[] : tensor<i64>
  return %r : i64
}
