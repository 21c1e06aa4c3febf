// FORMAT: 1
// C calls this function, private though it is.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: unchanged
// RESULT: 7
func.func private @f(%a: i64, %b: i64) -> i64 attributes {llvm.emit_c_interface} {
  return %a : i64
}
func.func @main() -> i64 {
  %seven = arith.constant 7 : i64
  %result = call @f(%seven, %seven) : (i64, i64) -> i64
  return %result : i64
}
