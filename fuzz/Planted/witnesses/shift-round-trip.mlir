// FORMAT: 1
// PIPELINE: planted-shift-round-trip
// KIND: wrong-result
// WHY: differs
// PASS: planted-shift-round-trip
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [31 : i32]
// EXPECTED: 1
// ACTUAL: 31
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = arith.shli %arg0, %arg0 : i32
    %1 = arith.shrui %0, %arg0 : i32
    return %1 : i32
  }
}
