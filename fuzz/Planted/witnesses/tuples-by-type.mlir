// FORMAT: 1
// PIPELINE: planted-tuples-by-type
// KIND: wrong-result
// WHY: differs
// PASS: planted-tuples-by-type
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32, 2 : i32]
// EXPECTED: 2
// ACTUAL: 3
module {
  func.func @main(%arg0: tuple<i32, i32>) -> i32 {
    %0 = mhlo.get_tuple_element %arg0[1] : (tuple<i32, i32>) -> i32
    return %0 : i32
  }
}
