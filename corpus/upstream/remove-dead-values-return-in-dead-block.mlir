// FORMAT: 1
// A return in a block that is never reached gets a null operand.
// EXPECT: known-fault
// PIPELINE: remove-dead-values
// KIND: invalid-ir
// PASS: remove-dead-values
// REASON: null operand found
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: null operand found
module {
  func.func @f1() -> i32 {
    %true = arith.constant true
    cf.cond_br %true, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    %c0_i32 = arith.constant 0 : i32
    return %c0_i32 : i32
  ^bb2:  // pred: ^bb0
    %c1_i32 = arith.constant 1 : i32
    return %c1_i32 : i32
  }
}
