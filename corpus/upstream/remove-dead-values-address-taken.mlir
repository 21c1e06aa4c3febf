// FORMAT: 1
// A private function has an unused argument, but its symbol is also used by something that
// is not a call (a function constant). Its signature has to stay as it is.
// PIPELINE: remove-dead-values
// EXPECT: known-fault
// KIND: invalid-ir
// PASS: remove-dead-values
// REASON: 'func.constant' op reference to function with mismatched type
// RESULT: 170
func.func private @square(%unused: i64, %x: i64) -> i64 {
  %r = arith.muli %x, %x : i64
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 7 : i64
  %y = arith.constant 11 : i64
  %fn = func.constant @square : (i64, i64) -> i64
  %a = func.call_indirect %fn(%x, %y) : (i64, i64) -> i64
  %b = call @square(%y, %x) : (i64, i64) -> i64
  %r = arith.addi %a, %b : i64
  return %r : i64
}
