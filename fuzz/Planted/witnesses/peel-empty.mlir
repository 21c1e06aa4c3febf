// FORMAT: 1
// PIPELINE: planted-peel-empty
// KIND: wrong-result
// WHY: differs
// PASS: planted-peel-empty
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32, 3 : index]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: i32, %arg1: index) -> i32 {
    %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i32) {
      %c0_i32 = arith.constant 0 : i32
      scf.yield %c0_i32 : i32
    }
    return %0 : i32
  }
}
