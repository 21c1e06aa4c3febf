// FORMAT: 1
// Two constant addends are added first, which overflows, and nsw stays.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: AddIAddConstant
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [7 : i4]
// EXPECTED: -7
// ACTUAL: poison
module {
  func.func @main(%arg0: i4) -> i4 {
    %c-7_i4 = arith.constant -7 : i4
    %0 = arith.addi %c-7_i4, %arg0 overflow<nsw> : i4
    %1 = arith.addi %c-7_i4, %0 overflow<nsw> : i4
    return %1 : i4
  }
}
