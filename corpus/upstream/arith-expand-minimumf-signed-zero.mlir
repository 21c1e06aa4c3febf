// FORMAT: 1
// arith.minimumf becomes a compare and a select, which lose that -0 is less than +0. So does
// maximumf.
// EXPECT: known-fault
// PIPELINE: arith-expand
// KIND: wrong-result
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [2 : i32, 4, -0.000000e+00 : f32]
// EXPECTED: -0
// ACTUAL: 0
module {
  func.func @main(%arg0: i32, %arg1: i64, %arg2: f32) -> f32 {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = arith.minimumf %arg2, %cst : f32
    return %0 : f32
  }
}
