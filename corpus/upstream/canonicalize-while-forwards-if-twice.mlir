// FORMAT: 1
// A condition forwards the result of an scf.if twice, and the second gets the else value.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: WhileMoveIfDown
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32, true]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: i32, %arg1: i1) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    %0:3 = scf.while (%arg2 = %arg0, %arg3 = %arg1) : (i32, i1) -> (i32, i32, i32) {
      %1 = scf.if %arg3 -> (i32) {
        scf.yield %arg2 : i32
      } else {
        scf.yield %c0_i32 : i32
      }
      scf.condition(%arg3) %1, %1, %arg2 : i32, i32, i32
    } do {
    ^bb0(%arg2: i32, %arg3: i32, %arg4: i32):
      %false = arith.constant false
      scf.yield %arg3, %false : i32, i1
    }
    return %0#2 : i32
  }
}
