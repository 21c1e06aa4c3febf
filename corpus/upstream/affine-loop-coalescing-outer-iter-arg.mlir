// FORMAT: 1
// The inner loop reads the outer iter_arg, which then changes on every trip.
// EXPECT: known-fault
// PIPELINE: affine-loop-coalescing
// KIND: wrong-result
// WHY: differs
// PASS: affine-loop-coalescing
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32]
// EXPECTED: 27
// ACTUAL: 48
module {
  func.func @main(%arg0: i32) -> i32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %0 = scf.for %arg1 = %c0 to %c2 step %c1 iter_args(%arg2 = %arg0) -> (i32) {
      %1 = scf.for %arg3 = %c0 to %c2 step %c1 iter_args(%arg4 = %arg2) -> (i32) {
        %2 = arith.addi %arg4, %arg2 : i32
        scf.yield %2 : i32
      }
      scf.yield %1 : i32
    }
    return %0 : i32
  }
}
