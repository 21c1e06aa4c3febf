// FORMAT: 1
// Two truncations become one with the outer nuw, which the bits that the inner dropped then break.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-9223372036854775808]
// EXPECTED: 0
// ACTUAL: poison
module {
  func.func @main(%arg0: i64) -> i1 {
    %0 = arith.trunci %arg0 : i64 to i32
    %1 = arith.trunci %0 overflow<nuw> : i32 to i1
    return %1 : i1
  }
}
