// FORMAT: 1
// PIPELINE: planted-difference-sign
// KIND: wrong-result
// WHY: differs
// PASS: planted-difference-sign
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 0
// ACTUAL: -6
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = arith.subi %arg0, %arg0 : i32
    %1 = arith.subi %0, %0 : i32
    return %1 : i32
  }
}
