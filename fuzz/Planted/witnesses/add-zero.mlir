// FORMAT: 1
// PIPELINE: planted-add-zero
// KIND: wrong-result
// WHY: differs
// PASS: planted-add-zero
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-0.000000e+00 : f32]
// EXPECTED: 0
// ACTUAL: -0
module {
  func.func @main(%arg0: f32) -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = arith.addf %arg0, %cst : f32
    return %0 : f32
  }
}
