// FORMAT: 1
// A loop yields one iter_arg in the place of another, and the unrolled copies do not pass it
// on.
// EXPECT: known-fault
// PIPELINE: affine-loop-unroll{unroll-factor=-1}
// KIND: wrong-result
// PASS: affine-loop-unroll
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3, 3.195876288659794]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: i64, %arg1: f64) -> i64 {
    %c0_i64 = arith.constant 0 : i64
    %0:2 = affine.for %arg2 = 0 to 7 iter_args(%arg3 = %c0_i64, %arg4 = %c0_i64) -> (i64, i64) {
      %1 = arith.cmpf ogt, %arg1, %arg1 : f64
      affine.yield %arg4, %arg0 : i64, i64
    }
    return %0#0 : i64
  }
}
