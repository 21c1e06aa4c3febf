// FORMAT: 1
// PIPELINE: planted-multiply-zero
// KIND: wrong-result
// WHY: differs
// PASS: planted-multiply-zero
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: -nan
// ACTUAL: 0
module {
  func.func @main() -> f32 {
    %cst = arith.constant 0x7F800000 : f32
    %cst_0 = arith.constant 0.000000e+00 : f32
    %0 = arith.mulf %cst, %cst_0 : f32
    return %0 : f32
  }
}
