// FORMAT: 1
// arith.remui counts as speculatable, so a remainder by zero is hoisted out of a loop that has
// no trips. So is arith.remsi.
// EXPECT: known-fault
// PIPELINE: loop-invariant-code-motion
// KIND: undefined-behavior
// PASS: loop-invariant-code-motion
// REASON: @main: division by zero
// ENTRY: main
// INPUTS: [3]
// EXPECTED: 3
// ACTUAL: division by zero
// DETAILS:   at arith.remui in @main (<module>:17:12)
module {
  func.func @main(%arg0: i64) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c0 step %c1 iter_args(%arg2 = %arg0) -> (i64) {
      %1 = arith.remui %arg0, %c0_i64 : i64
      scf.yield %1 : i64
    }
    return %0 : i64
  }
}
