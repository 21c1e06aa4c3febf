// FORMAT: 1
// An op is hoisted although its region uses a value of the loop.
// EXPECT: known-fault
// PIPELINE: affine-loop-invariant-code-motion
// KIND: invalid-ir
// PASS: affine-loop-invariant-code-motion
// REASON: operand #0 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #0 does not dominate this use
module {
  func.func @main(%arg0: i64) {
    %true = arith.constant true
    %0 = affine.for %arg1 = 2 to 4 step 3 iter_args(%arg2 = %arg0) -> (i64) {
      %2 = scf.if %true -> (i64) {
        scf.yield %arg2 : i64
      } else {
        scf.yield %arg0 : i64
      }
      affine.yield %2 : i64
    }
    %1 = arith.addi %0, %0 : i64
    return
  }
}
