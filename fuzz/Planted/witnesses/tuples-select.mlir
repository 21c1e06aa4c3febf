// FORMAT: 1
// PIPELINE: planted-tuples-select
// KIND: wrong-result
// WHY: differs
// PASS: planted-tuples-select
// REASON: @main: result 1 differs
// ENTRY: main
// INPUTS: [3 : i32, 2 : i32, 3 : i32, 3 : i32]
// EXPECTED: 2
// ACTUAL: 3
module {
  func.func @main(%arg0: tuple<tuple<>, i32, tuple<i32, tuple<i32, i32>>>) -> tuple<tuple<>, i32, tuple<i32, tuple<i32, i32>>> {
    %false = arith.constant false
    %0 = arith.select %false, %arg0, %arg0 : tuple<tuple<>, i32, tuple<i32, tuple<i32, i32>>>
    return %0 : tuple<tuple<>, i32, tuple<i32, tuple<i32, i32>>>
  }
}
