// FORMAT: 1
// The core of @f needs a suffix, and must leave `__dps_f_0` to @f_0.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 7
func.func private @__dps_f()
func.func private @f() -> tensor<i64> {
  %t = arith.constant dense<7> : tensor<i64>
  return %t : tensor<i64>
}
func.func private @f_0() -> tensor<i64> {
  %t = call @f() : () -> tensor<i64>
  return %t : tensor<i64>
}
func.func @main() -> i64 {
  %t = call @f_0() : () -> tensor<i64>
  %r = tensor.extract %t[] : tensor<i64>
  return %r : i64
}
