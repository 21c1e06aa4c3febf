// FORMAT: 1
// PIPELINE: planted-lowering-extension
// KIND: wrong-result
// WHY: differs
// PASS: planted-lowering-extension
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : i32]
// EXPECTED: -2
// ACTUAL: 4294967294
module {
  func.func @main(%arg0: i32) -> i64 {
    %0 = arith.extsi %arg0 : i32 to i64
    return %0 : i64
  }
}
