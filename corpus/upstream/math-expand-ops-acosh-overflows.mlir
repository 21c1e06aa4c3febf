// FORMAT: 1
// acosh squares its operand, and so is infinite for a large one.
// EXPECT: known-fault
// PIPELINE: math-expand-ops
// KIND: wrong-result
// WHY: differs
// PATTERN: unnamed pattern of math.acosh
// PASS: math-expand-ops
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [5.08571434 : f32]
// EXPECTED: 80.84461
// ACTUAL: inf
// DETAILS: the largest error is inf absolute and inf relative
module {
  func.func @main(%arg0: f32) -> f32 {
    %0 = math.sinh %arg0 : f32
    %1 = math.sinh %0 : f32
    %2 = math.acosh %1 : f32
    return %2 : f32
  }
}
