// FORMAT: 1
// PIPELINE: planted-unroll-remainder
// KIND: wrong-result
// WHY: differs
// PASS: planted-unroll-remainder
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 0
// ACTUAL: 3
module {
  func.func @main(%arg0: i32) -> i32 {
    %c2 = arith.constant 2 : index
    %c3 = arith.constant 3 : index
    %0 = scf.for %arg1 = %c2 to %c3 step %c2 iter_args(%arg2 = %arg0) -> (i32) {
      %c0_i32 = arith.constant 0 : i32
      scf.yield %c0_i32 : i32
    }
    return %0 : i32
  }
}
