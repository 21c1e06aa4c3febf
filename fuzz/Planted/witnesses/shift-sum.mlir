// FORMAT: 1
// PIPELINE: planted-shift-sum
// KIND: wrong-result
// WHY: differs
// PASS: planted-shift-sum
// REASON: @f2: result 0 differs
// ENTRY: f2
// INPUTS: []
// EXPECTED: 0
// ACTUAL: poison
module {
  func.func @f2() -> i32 {
    %c31_i32 = arith.constant 31 : i32
    %0 = arith.shrsi %c31_i32, %c31_i32 : i32
    %1 = arith.shrsi %0, %c31_i32 : i32
    return %1 : i32
  }
}
