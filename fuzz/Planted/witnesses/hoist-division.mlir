// FORMAT: 1
// PIPELINE: planted-hoist-division
// KIND: undefined-behavior
// WHY: undefined division-by-zero
// PASS: planted-hoist-division
// REASON: @main: division by zero
// ENTRY: main
// INPUTS: [0 : i32]
// EXPECTED: 0
// ACTUAL: division by zero
module {
  func.func @main(%arg0: i32) -> i32 {
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c1 to %c1 step %c1 iter_args(%arg2 = %arg0) -> (i32) {
      %1 = arith.divui %arg0, %arg0 : i32
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
