// FORMAT: 1
// The user reorders arguments and results with a rotation (1, 2, 0), which is not its own
// inverse. All types are equal, so a mix-up still verifies and only shows in the value.
// PIPELINE: assay-remap-signature{function=step args=1,2,0 results=1,2,0}
// EXPECT: pass
// RESULT: 947
func.func private @step(%a: i64 {demo.role = "weight"}, %b: i64, %c: i64) -> (i64, i64, i64) {
  %p = arith.addi %a, %c : i64
  %q = arith.muli %a, %a : i64
  return %p, %q, %c : i64, i64, i64
}
func.func @main() -> i64 {
  %x = arith.constant 2 : i64
  %y = arith.constant 5 : i64
  %z = arith.constant 7 : i64
  %ten = arith.constant 10 : i64
  %p, %q, %s = call @step(%x, %y, %z) : (i64, i64, i64) -> (i64, i64, i64)
  %0 = arith.muli %p, %ten : i64
  %1 = arith.addi %0, %q : i64
  %2 = arith.muli %1, %ten : i64
  %r = arith.addi %2, %s : i64
  return %r : i64
}
