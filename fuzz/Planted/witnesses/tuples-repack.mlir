// FORMAT: 1
// PIPELINE: planted-tuples-repack
// KIND: wrong-result
// WHY: differs
// PASS: planted-tuples-repack
// REASON: @main: result 1 differs
// ENTRY: main
// INPUTS: [3 : i32, 2 : i32]
// EXPECTED: 3
// ACTUAL: 2
module {
  func.func @main(%arg0: tuple<i32, i32>) -> tuple<i32, i32> {
    %0 = stablehlo.get_tuple_element %arg0[0] : (tuple<i32, i32>) -> i32
    %1 = stablehlo.tuple %0, %0 : tuple<i32, i32>
    return %1 : tuple<i32, i32>
  }
}
