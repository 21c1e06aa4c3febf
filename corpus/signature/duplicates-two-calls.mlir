// FORMAT: 1
// A function has two call sites. Arguments 0 and 1 are equal at both, while argument 2
// equals them at only one, so exactly one argument can go.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: pass
// RESULT: 51
func.func private @blend(%a: i64, %b: i64, %c: i64) -> i64 {
  %m = arith.muli %a, %b : i64
  %r = arith.subi %m, %c : i64
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 3 : i64
  %y = arith.constant 7 : i64
  %z = arith.constant 4 : i64
  %p = call @blend(%x, %x, %x) : (i64, i64, i64) -> i64
  %q = call @blend(%y, %y, %z) : (i64, i64, i64) -> i64
  %r = arith.addi %p, %q : i64
  return %r : i64
}
