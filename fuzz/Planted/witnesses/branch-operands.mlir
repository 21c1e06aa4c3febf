// FORMAT: 1
// PIPELINE: planted-branch-operands
// KIND: wrong-result
// WHY: differs
// PASS: planted-branch-operands
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 0
// ACTUAL: 1
module {
  func.func @main() -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %c1_i32 = arith.constant 1 : i32
    %false = arith.constant false
    cf.cond_br %false, ^bb1(%c1_i32 : i32), ^bb1(%c0_i32 : i32)
  ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb0
    return %0 : i32
  }
}
