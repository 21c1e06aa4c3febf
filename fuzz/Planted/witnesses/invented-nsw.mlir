// FORMAT: 1
// PIPELINE: planted-invented-nsw
// KIND: wrong-result
// WHY: differs
// PASS: planted-invented-nsw
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2147483648 : i32]
// EXPECTED: 2147483647
// ACTUAL: poison
module {
  func.func @main(%arg0: i32) -> i32 {
    %c1_i32 = arith.constant 1 : i32
    %0 = arith.subi %arg0, %c1_i32 : i32
    return %0 : i32
  }
}
