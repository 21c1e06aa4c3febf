// FORMAT: 1
// PIPELINE: planted-signature-address
// KIND: wrong-result
// WHY: differs
// PASS: planted-signature-address
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32, 2 : i32]
// EXPECTED: 2
// ACTUAL: 3
module {
  func.func private @f2(%arg0: i32, %arg1: i32, %arg2: i32) -> (i32, i32, index) {
    %c0 = arith.constant 0 : index
    return %arg1, %arg0, %c0 : i32, i32, index
  }
  func.func @main(%arg0: i32, %arg1: i32) -> i32 {
    %f = constant @f2 : (i32, i32, i32) -> (i32, i32, index)
    %0:3 = call_indirect %f(%arg0, %arg1, %arg0) : (i32, i32, i32) -> (i32, i32, index)
    return %0#0 : i32
  }
}
