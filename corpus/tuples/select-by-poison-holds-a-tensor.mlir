// FORMAT: 1
// A poison condition spoils a tensor in a tuple just as it does one by itself, and a
// function that returns such a tensor is at fault.
// PIPELINE: assay-flatten-tuples
// EXPECT: inconclusive
func.func @main(%x: i32, %t: tuple<tensor<i8>, i8>) -> (i32, tuple<tensor<i8>, i8>) {
  %unknown = ub.poison : i1
  %either = arith.select %unknown, %t, %t : tuple<tensor<i8>, i8>
  return %x, %either : i32, tuple<tensor<i8>, i8>
}
