// FORMAT: 1
// PIPELINE: planted-exit-value
// KIND: wrong-result
// WHY: differs
// PASS: planted-exit-value
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : index, 3 : i32]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main(%arg0: index, %arg1: i32) -> index {
    %c1_i32 = arith.constant 1 : i32
    %0 = scf.for %arg2 = %c1_i32 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (index)  : i32 {
      %1 = arith.index_cast %arg2 : i32 to index
      scf.yield %1 : index
    }
    return %0 : index
  }
}
