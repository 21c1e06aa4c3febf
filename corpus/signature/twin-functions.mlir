// FORMAT: 1
// Two declarations share a type but are different functions, and two identical definitions
// can be merged only if the function constant naming the second is updated too.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: unchanged
// RESULT: 45
func.func private @hook_in(i64) -> i64
func.func private @hook_out(i64) -> i64
func.func private @square_a(%x: i64) -> i64 {
  %r = arith.muli %x, %x : i64
  return %r : i64
}
func.func private @square_b(%x: i64) -> i64 {
  %r = arith.muli %x, %x : i64
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 3 : i64
  %y = arith.constant 6 : i64
  %fn = func.constant @square_b : (i64) -> i64
  %a = call @square_a(%x) : (i64) -> i64
  %b = func.call_indirect %fn(%y) : (i64) -> i64
  %r = arith.addi %a, %b : i64
  return %r : i64
}
