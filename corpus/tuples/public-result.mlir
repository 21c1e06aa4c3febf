// FORMAT: 1
// An exporter packs all outputs of a public function into one tuple, which later stages
// cannot lower. The tuple has to become plain multiple results.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
// RESULT: 351
func.func @model(%x: i64, %y: i64) -> tuple<i64, i64> {
  %s = arith.addi %x, %y : i64
  %d = arith.subi %x, %y : i64
  %t = "stablehlo.tuple"(%s, %d) : (i64, i64) -> tuple<i64, i64>
  return %t : tuple<i64, i64>
}
func.func @main() -> i64 {
  %x = arith.constant 20 : i64
  %y = arith.constant 7 : i64
  %t = call @model(%x, %y) : (i64, i64) -> tuple<i64, i64>
  %a = "stablehlo.get_tuple_element"(%t) {index = 0 : i32} : (tuple<i64, i64>) -> i64
  %b = "stablehlo.get_tuple_element"(%t) {index = 1 : i32} : (tuple<i64, i64>) -> i64
  %r = arith.muli %a, %b : i64
  return %r : i64
}
