// FORMAT: 1
// PIPELINE: planted-while-forward
// KIND: wrong-result
// WHY: differs
// PASS: planted-while-forward
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 0
// ACTUAL: 3
module {
  func.func @main(%arg0: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0:2 = scf.while (%arg1 = %c0_i32, %arg2 = %arg0) : (i32, i32) -> (i32, i32) {
      %1 = arith.cmpi ne, %arg1, %arg0 : i32
      scf.condition(%1) %arg2, %c0_i32 : i32, i32
    } do {
    ^bb0(%arg1: i32, %arg2: i32):
      scf.yield %arg1, %arg2 : i32, i32
    }
    return %0#0 : i32
  }
}
