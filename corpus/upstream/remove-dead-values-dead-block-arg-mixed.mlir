// FORMAT: 1
// A join block has an unused argument. One predecessor feeds it a value that is needed
// elsewhere, the other a value that is not; both branches must change together.
// PIPELINE: remove-dead-values
// EXPECT: known-fault
// KIND: invalid-ir
// PASS: remove-dead-values
// REASON: branch has 1 operands for successor #0, but target block has 0
// RESULT: 69
func.func private @route(%flag: i1, %keep: i64, %spare: i64) -> i64 {
  cf.cond_br %flag, ^yes, ^no
^yes:
  cf.br ^done(%spare : i64)
^no:
  cf.br ^done(%keep : i64)
^done(%ignored: i64):
  return %keep : i64
}
func.func @main() -> i64 {
  %t = arith.constant true
  %f = arith.constant false
  %x = arith.constant 23 : i64
  %y = arith.constant 46 : i64
  %a = call @route(%t, %x, %y) : (i1, i64, i64) -> i64
  %b = call @route(%f, %y, %x) : (i1, i64, i64) -> i64
  %r = arith.addi %a, %b : i64
  return %r : i64
}
