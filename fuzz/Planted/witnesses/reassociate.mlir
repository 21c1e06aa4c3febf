// FORMAT: 1
// PIPELINE: planted-reassociate
// KIND: wrong-result
// WHY: differs
// PASS: planted-reassociate
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [8388607.5 : f32]
// EXPECTED: 8388609
// ACTUAL: 8388610
module {
  func.func @main(%arg0: f32) -> f32 {
    %cst = arith.constant 1.000000e+00 : f32
    %0 = arith.addf %arg0, %cst : f32
    %1 = arith.addf %0, %cst : f32
    return %1 : f32
  }
}
