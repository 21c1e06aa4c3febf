// FORMAT: 1
// PIPELINE: planted-remainder-mask
// KIND: wrong-result
// WHY: differs
// PASS: planted-remainder-mask
// REASON: @f1: result 0 differs
// ENTRY: f1
// INPUTS: [-3 : i32]
// EXPECTED: -1
// ACTUAL: 1
module {
  func.func @f1(%arg0: i32) -> i32 {
    %c2_i32 = arith.constant 2 : i32
    %0 = arith.remsi %arg0, %c2_i32 : i32
    return %0 : i32
  }
}
