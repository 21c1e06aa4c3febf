// FORMAT: 1
// The lower bound is above the upper, so the loop has no trips, but its peeled last iteration
// runs.
// EXPECT: known-fault
// PIPELINE: scf-for-loop-peeling
// KIND: wrong-result
// PASS: scf-for-loop-peeling
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: i64) -> i64 {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c0_i64 = arith.constant 0 : i64
    %0 = scf.for %arg1 = %c2 to %c1 step %c2 iter_args(%arg2 = %arg0) -> (i64) {
      scf.yield %c0_i64 : i64
    }
    return %0 : i64
  }
}
