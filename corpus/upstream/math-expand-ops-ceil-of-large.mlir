// FORMAT: 1
// math.ceil is expanded through a conversion to i64, which is poison for a large float.
// EXPECT: known-fault
// PIPELINE: math-expand-ops
// KIND: wrong-result
// PASS: math-expand-ops
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [1.000000e+30]
// EXPECTED: 1e+30
// ACTUAL: poison
module {
  func.func @main(%arg0: f64) -> f64 {
    %0 = math.ceil %arg0 : f64
    return %0 : f64
  }
}
