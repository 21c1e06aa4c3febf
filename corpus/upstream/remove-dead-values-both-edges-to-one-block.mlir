// FORMAT: 1
// Both edges of a cf.cond_br lead to one block with an unused argument, and they are left with
// operands that do not match.
// EXPECT: known-fault
// PIPELINE: remove-dead-values
// KIND: invalid-ir
// PASS: remove-dead-values
// REASON: 'arith.select' op failed to verify that all of {true_value, false_value, result} have same type
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'arith.select' op failed to verify that all of {true_value, false_value, result} have same type
module {
  func.func @main(%arg0: i64, %arg1: f64, %arg2: i1) -> (f64, i64) {
    %0 = scf.if %arg2 -> (i64) {
      scf.yield %arg0 : i64
    } else {
      scf.yield %arg0 : i64
    }
    %cst = arith.constant 0.000000e+00 : f64
    cf.cond_br %arg2, ^bb1(%cst, %0 : f64, i64), ^bb1(%arg1, %0 : f64, i64)
  ^bb1(%1: f64, %2: i64):  // 2 preds: ^bb0, ^bb0
    return %cst, %2 : f64, i64
  }
}
