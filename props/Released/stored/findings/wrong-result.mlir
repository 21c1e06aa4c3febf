// FORMAT: 1
// OPT: faulty-opt wrong-result
// LEAKS: on
// KIND: wrong-result
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [3 : i32]
// EXPECTED: 0
// ACTUAL: 6
module {
  func.func @f(%arg0: i32) -> i32 {
    %0 = arith.subi %arg0, %arg0 : i32
    return %0 : i32
  }
}
