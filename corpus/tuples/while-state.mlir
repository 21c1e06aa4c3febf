// FORMAT: 1
// The whole state of a while loop is one nested tuple, and the condition region forwards a
// different type list from the one it receives.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
// RESULT: 55
func.func @main() -> i64 {
  %zero = arith.constant 0 : i64
  %one = arith.constant 1 : i64
  %ten = arith.constant 10 : i64
  %p0 = "stablehlo.tuple"(%zero, %one) : (i64, i64) -> tuple<i64, i64>
  %s0 = "stablehlo.tuple"(%zero, %p0) : (i64, tuple<i64, i64>) -> tuple<i64, tuple<i64, i64>>
  %out:2 = scf.while (%s = %s0) : (tuple<i64, tuple<i64, i64>>) -> (tuple<i64, i64>, i64) {
    %i = "stablehlo.get_tuple_element"(%s) {index = 0 : i32} : (tuple<i64, tuple<i64, i64>>) -> i64
    %p = "stablehlo.get_tuple_element"(%s) {index = 1 : i32} : (tuple<i64, tuple<i64, i64>>) -> tuple<i64, i64>
    %go = arith.cmpi slt, %i, %ten : i64
    scf.condition(%go) %p, %i : tuple<i64, i64>, i64
  } do {
  ^bb0(%p: tuple<i64, i64>, %i: i64):
    %a = "stablehlo.get_tuple_element"(%p) {index = 0 : i32} : (tuple<i64, i64>) -> i64
    %b = "stablehlo.get_tuple_element"(%p) {index = 1 : i32} : (tuple<i64, i64>) -> i64
    %c = arith.addi %a, %b : i64
    %j = arith.addi %i, %one : i64
    %q = "stablehlo.tuple"(%b, %c) : (i64, i64) -> tuple<i64, i64>
    %n = "stablehlo.tuple"(%j, %q) : (i64, tuple<i64, i64>) -> tuple<i64, tuple<i64, i64>>
    scf.yield %n : tuple<i64, tuple<i64, i64>>
  }
  %r = "stablehlo.get_tuple_element"(%out#0) {index = 0 : i32} : (tuple<i64, i64>) -> i64
  return %r : i64
}
