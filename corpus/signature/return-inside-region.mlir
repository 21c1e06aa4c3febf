// FORMAT: 1
// An `llvm.return` may stand in a region, so the unused result stays.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: pass
// RESULT: 3
llvm.func @f(%a: i32, %unused: i32) -> i32 attributes {sym_visibility = "private"} {
  "demo.region"() ({
    llvm.return %a : i32
  }) : () -> ()
  llvm.return %a : i32
}
func.func @main() -> i64 {
  %r = arith.constant 3 : i64
  return %r : i64
}
