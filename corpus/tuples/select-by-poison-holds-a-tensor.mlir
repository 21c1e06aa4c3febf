// FORMAT: 1
// A poison condition spoils a tensor in a tuple just as it does one by itself. So @pick
// is at fault when it returns one, and the pass is judged on the other condition.
// PIPELINE: assay-flatten-tuples
// EXPECT: pass
func.func @pick(%spoil: i1, %t: tuple<tensor<i8>, i8>) -> (i1, tuple<tensor<i8>, i8>) {
  %unknown = ub.poison : i1
  %condition = arith.select %spoil, %unknown, %spoil : i1
  %either = arith.select %condition, %t, %t : tuple<tensor<i8>, i8>
  return %spoil, %either : i1, tuple<tensor<i8>, i8>
}
