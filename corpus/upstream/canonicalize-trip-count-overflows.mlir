// FORMAT: 1
// A loop whose bounds are more than 2^63 apart is erased as if it had no trips.
// EXPECT: known-fault
// RESULT: 1
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: SimplifyTrivialLoops
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 1
// ACTUAL: 0
// DETAILS: 1 of 1 elements differ, the first at []
module {
  func.func @main() -> vector<i32> {
    %cst = arith.constant dense<1> : vector<i32>
    %cst_0 = arith.constant dense<0> : vector<i32>
    %c-9223372036854775805 = arith.constant -9223372036854775805 : index
    %c140737488355327 = arith.constant 140737488355327 : index
    %0 = scf.for %arg0 = %c-9223372036854775805 to %c140737488355327 step %c140737488355327 iter_args(%arg1 = %cst_0) -> (vector<i32>) {
      scf.yield %cst : vector<i32>
    }
    return %0 : vector<i32>
  }
}
