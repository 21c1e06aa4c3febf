// FORMAT: 1
// The tuple is in time once the get of its element has gone, and then goes in the same run.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
func.func @first(%a: i32, %t: tuple<i32>) -> i32 {
  return %a : i32
^never:
  %made = stablehlo.tuple %late : tuple<i32>
  %got = stablehlo.get_tuple_element %made[0] : (tuple<i32>) -> i32
  %late = stablehlo.get_tuple_element %t[0] : (tuple<i32>) -> i32
  return %got : i32
}
