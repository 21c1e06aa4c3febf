// FORMAT: 1
// Unrolling reads an unsigned bound with its top bit set as negative, and drops the clean-up loop.
// PIPELINE: transform-interpreter
// EXPECT: known-fault
// KIND: wrong-result
// PASS: transform-interpreter
// RESULT: 3
func.func private @f(%x: i64) -> i64 {
  %from = arith.constant 0 : i2
  %to = arith.constant 3 : i2
  %by = arith.constant 1 : i2
  %one = arith.constant 1 : i64
  %r = scf.for unsigned %i = %from to %to step %by iter_args(%a = %x) -> i64 : i2 {
    %t = arith.addi %a, %one : i64
    scf.yield %t : i64
  }
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 0 : i64
  %y = call @f(%x) : (i64) -> i64
  return %y : i64
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["scf.for"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.loop.unroll %op {factor = 4} : !transform.any_op
    transform.yield
  }
}
