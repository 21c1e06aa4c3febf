// FORMAT: 1
// A sum is folded into the upper bound, which overflows although no trip's sum does.
// EXPECT: known-fault
// PIPELINE: scf-for-loop-range-folding
// KIND: wrong-result
// WHY: differs
// PASS: scf-for-loop-range-folding
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<-2> : tensor<i64>, 2147483647 : i32]
// EXPECTED: 2147483647
// ACTUAL: -2
// DETAILS: 1 of 1 elements differ, the first at []
module {
  func.func @main(%arg0: memref<i64>, %arg1: i32) {
    %c0_i32 = arith.constant 0 : i32
    scf.for %arg2 = %c0_i32 to %arg1 step %arg1  : i32 {
      %0 = arith.addi %arg1, %arg2 : i32
      %1 = arith.extsi %0 : i32 to i64
      memref.store %1, %arg0[] : memref<i64>
    }
    return
  }
}
