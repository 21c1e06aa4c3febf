// FORMAT: 1
// PIPELINE: planted-carried-swap
// KIND: wrong-result
// WHY: differs
// PASS: planted-carried-swap
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 0
// ACTUAL: 3
module {
  func.func @main(%arg0: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %c5 = arith.constant 5 : index
    %0:3 = scf.for %arg1 = %c1 to %c5 step %c1 iter_args(%arg2 = %arg0, %arg3 = %arg0, %arg4 = %arg0) -> (i32, i32, i32) {
      %c0_i32 = arith.constant 0 : i32
      scf.yield %arg3, %arg4, %c0_i32 : i32, i32, i32
    }
    return %0#0 : i32
  }
}
