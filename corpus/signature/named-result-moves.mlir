// FORMAT: 1
// The attribute must follow its result to position 0.
// PIPELINE: assay-remap-signature{function=f results=1,0}
func.func private @f(%a: i64 {tf.aliasing_output = 1 : i32}, %b: i64) -> (i64, i64) {
  return %b, %a : i64, i64
}
func.func @main(%x: i64, %y: i64) -> i64 {
  %r:2 = call @f(%x, %y) : (i64, i64) -> (i64, i64)
  return %r#1 : i64
}
