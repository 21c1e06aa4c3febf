// FORMAT: 1
// The name the core would get is in use, and the function is also called through a pointer.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 81
func.func private @__dps_pair(%x: i64) -> i64 {
  %r = arith.muli %x, %x : i64
  return %r : i64
}
func.func private @pair(%x: i64) -> tensor<2xi64> {
  %y = call @__dps_pair(%x) : (i64) -> i64
  %t = tensor.from_elements %x, %y : tensor<2xi64>
  return %t : tensor<2xi64>
}
func.func @main() -> i64 {
  %c1 = arith.constant 1 : index
  %x = arith.constant 3 : i64
  %a = call @pair(%x) : (i64) -> tensor<2xi64>
  %y = tensor.extract %a[%c1] : tensor<2xi64>
  %p = func.constant @pair : (i64) -> tensor<2xi64>
  %b = func.call_indirect %p(%y) : (i64) -> tensor<2xi64>
  %r = tensor.extract %b[%c1] : tensor<2xi64>
  return %r : i64
}
