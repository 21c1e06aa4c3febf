// FORMAT: 1
// Nothing verifies the length of a call's attribute arrays.
// PIPELINE: assay-remap-signature{function=f args=1,0}
// EXPECT: pass
// RESULT: 4
func.func private @f(%a: i64, %b: i64) -> i64 {
  %r = arith.subi %a, %b : i64
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 7 : i64
  %y = arith.constant 3 : i64
  %r = "func.call"(%x, %y) <{callee = @f, arg_attrs = [{demo.first}], res_attrs = []}> : (i64, i64) -> i64
  return %r : i64
}
