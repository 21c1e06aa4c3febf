// FORMAT: 1
// The options name ops that cannot make or read a tuple, so none is built.
// PIPELINE: assay-flatten-tuples{tuple-op=arith.addi get-op=arith.subi}
// EXPECT: pass
// RESULT: 5
func.func private @first(%t: tuple<i64, i64>) -> i64 {
  %r = stablehlo.get_tuple_element %t[0] : (tuple<i64, i64>) -> i64
  return %r : i64
}
func.func @main() -> i64 {
  %x = arith.constant 5 : i64
  %t = stablehlo.tuple %x, %x : tuple<i64, i64>
  %r = call @first(%t) : (tuple<i64, i64>) -> i64
  return %r : i64
}
