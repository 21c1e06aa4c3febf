// FORMAT: 1
// The unused argument keeps result 1 apart from result 0.
// PIPELINE: assay-dedup-args{unused=true}
// EXPECT: unchanged
func.func private @f(%a: i64 {iree.abi.output = 1 : i32}, %b: i64) -> (i64, i64) {
  return %b, %b : i64, i64
}
func.func @main(%x: i64, %y: i64) -> (i64, i64) {
  %r:2 = call @f(%x, %y) : (i64, i64) -> (i64, i64)
  return %r#0, %r#1 : i64, i64
}
