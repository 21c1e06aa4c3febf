// FORMAT: 1
// The wrapper must not divide before the assertion that guards the division.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 3
func.func private @check(%b: index) {
  %c0 = arith.constant 0 : index
  %ok = arith.cmpi ne, %b, %c0 : index
  cf.assert %ok, "no parts"
  return
}
func.func private @part(%a: index, %b: index) -> tensor<?xi64> {
  call @check(%b) : (index) -> ()
  %n = arith.divui %a, %b : index
  %v = arith.constant 1 : i64
  %t = tensor.splat %v[%n] : tensor<?xi64>
  return %t : tensor<?xi64>
}
func.func @main() -> index {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %t = call @part(%c6, %c2) : (index, index) -> tensor<?xi64>
  %n = tensor.dim %t, %c0 : tensor<?xi64>
  return %n : index
}
