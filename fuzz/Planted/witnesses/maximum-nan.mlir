// FORMAT: 1
// PIPELINE: planted-maximum-nan
// KIND: wrong-result
// WHY: differs
// PASS: planted-maximum-nan
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [-2 : i32, 2147483647 : i32, 2 : i32, 2 : index, -0.000000e+00 : f32, 0x7FC00000 : f32]
// EXPECTED: nan
// ACTUAL: -0
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: index, %arg4: f32, %arg5: f32) -> f32 {
    %0 = arith.maximumf %arg4, %arg5 : f32
    return %0 : f32
  }
}
