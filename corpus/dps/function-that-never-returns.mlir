// FORMAT: 1
// There is no exit at which to fill the out-parameter.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 1
func.func private @spin() -> tensor<2xi32> {
  cf.br ^again
^again:
  cf.br ^again
}
func.func @main() -> i64 {
  %one = arith.constant 1 : i64
  return %one : i64
}
