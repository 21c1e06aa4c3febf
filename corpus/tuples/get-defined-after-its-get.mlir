// FORMAT: 1
// The inner get is in time once the outer one has gone, and then goes in the same run.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
func.func @first(%a: i32, %t: tuple<tuple<i32>, i32>) -> i32 {
  return %a : i32
^never:
  %inner = stablehlo.get_tuple_element %outer[0] : (tuple<i32>) -> i32
  %outer = stablehlo.get_tuple_element %t[0] : (tuple<tuple<i32>, i32>) -> tuple<i32>
  return %inner : i32
}
