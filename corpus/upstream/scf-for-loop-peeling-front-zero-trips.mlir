// FORMAT: 1
// The first iteration is peeled and runs, although the loop has no trips.
// EXPECT: known-fault
// PIPELINE: scf-for-loop-peeling{peel-front}
// KIND: wrong-result
// PASS: scf-for-loop-peeling
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : index, 2, 3]
// EXPECTED: 2
// ACTUAL: 3
module {
  func.func @main(%arg0: index, %arg1: i64, %arg2: i64) -> i64 {
    %0 = scf.for %arg3 = %arg0 to %arg0 step %arg0 iter_args(%arg4 = %arg1) -> (i64) {
      scf.yield %arg2 : i64
    }
    return %0 : i64
  }
}
