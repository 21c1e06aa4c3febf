// FORMAT: 1
// Arguments and results carry attributes, and a tuple comes before a plain value in both lists.
// After flattening the attribute lists must have the new length and stay with their values.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
// RESULT: 115
func.func private @scale(%t: tuple<i64, i64> {demo.tag = "pair"}, %k: i64 {demo.tag = "factor"})
    -> (tuple<i64, i64> {demo.tag = "swapped"}, i64 {demo.tag = "product"}) {
  %a = "stablehlo.get_tuple_element"(%t) {index = 0 : i32} : (tuple<i64, i64>) -> i64
  %b = "stablehlo.get_tuple_element"(%t) {index = 1 : i32} : (tuple<i64, i64>) -> i64
  %m = arith.muli %a, %k : i64
  %u = "stablehlo.tuple"(%b, %a) : (i64, i64) -> tuple<i64, i64>
  return %u, %m : tuple<i64, i64>, i64
}
func.func @main() -> i64 {
  %x = arith.constant 9 : i64
  %y = arith.constant 16 : i64
  %k = arith.constant 11 : i64
  %t = "stablehlo.tuple"(%x, %y) : (i64, i64) -> tuple<i64, i64>
  %u, %m = call @scale(%t, %k) : (tuple<i64, i64>, i64) -> (tuple<i64, i64>, i64)
  %a = "stablehlo.get_tuple_element"(%u) {index = 0 : i32} : (tuple<i64, i64>) -> i64
  %r = arith.addi %a, %m : i64
  return %r : i64
}
