// FORMAT: 1
// A trip count does not fit the signed type of the bounds.
// EXPECT: known-fault
// PIPELINE: affine-loop-coalescing
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-coalescing
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [0.12371134 : f32, -2 : i2]
// EXPECTED: 0
// ACTUAL: 0.12371134
// DETAILS: the largest error is 0.124 absolute and inf relative
module {
  func.func @main(%arg0: f32, %arg1: i2) -> f32 {
    %c0_i2 = arith.constant 0 : i2
    %c1_i2 = arith.constant 1 : i2
    %0 = scf.for %arg2 = %arg1 to %c0_i2 step %c1_i2 iter_args(%arg3 = %arg0) -> (f32)  : i2 {
      %1 = scf.for %arg4 = %c0_i2 to %c1_i2 step %c1_i2 iter_args(%arg5 = %arg3) -> (f32)  : i2 {
        %cst = arith.constant 0.000000e+00 : f32
        scf.yield %cst : f32
      }
      scf.yield %1 : f32
    }
    return %0 : f32
  }
}
