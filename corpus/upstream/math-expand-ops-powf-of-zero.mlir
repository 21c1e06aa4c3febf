// FORMAT: 1
// powf becomes exp(y log x), which is NaN for 0 to the power 0.
// EXPECT: known-fault
// PIPELINE: math-expand-ops
// KIND: wrong-result
// WHY: differs
// PATTERN: unnamed pattern of math.powf
// PASS: math-expand-ops
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-0.000000e+00 : f32]
// EXPECTED: 1
// ACTUAL: -nan
module {
  func.func @main(%arg0: f32) -> f32 {
    %0 = math.powf %arg0, %arg0 : f32
    return %0 : f32
  }
}
