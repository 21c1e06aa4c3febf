// FORMAT: 1
// Each call repeats a value, but not in the same places. Only the pair that both agree on may merge.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: pass
// RESULT: 3233
func.func private @mix(%a: i64, %b: i64, %c: i64, %d: i64) -> i64 {
  %ten = arith.constant 10 : i64
  %0 = arith.muli %a, %ten : i64
  %1 = arith.addi %0, %b : i64
  %2 = arith.muli %1, %ten : i64
  %3 = arith.addi %2, %c : i64
  %4 = arith.muli %3, %ten : i64
  %5 = arith.addi %4, %d : i64
  return %5 : i64
}
func.func @main() -> i64 {
  %x = arith.constant 1 : i64
  %y = arith.constant 2 : i64
  %p = call @mix(%x, %x, %x, %y) : (i64, i64, i64, i64) -> i64
  %q = call @mix(%y, %x, %y, %x) : (i64, i64, i64, i64) -> i64
  %r = arith.addi %p, %q : i64
  return %r : i64
}
