// FORMAT: 1
// The get is in time once its tuple is rebuilt in front of it, and then goes in the same run.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
func.func @first(%a: i32) -> i32 {
  return %a : i32
^never:
  %got = stablehlo.get_tuple_element %late[0] : (tuple<i32>) -> i32
  %again = stablehlo.tuple %got : tuple<i32>
  %kept = "other.keep"(%again) : (tuple<i32>) -> tuple<i32>
  %late = scf.execute_region -> tuple<i32> {
    scf.yield %kept : tuple<i32>
  }
  return %got : i32
}
