// FORMAT: 1
// Each copy of the body starts from the initial value of the iter_arg, not from what the copy
// before it yields.
// EXPECT: known-fault
// PIPELINE: affine-loop-unroll-jam
// KIND: wrong-result
// PASS: affine-loop-unroll-jam
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3]
// EXPECTED: 384
// ACTUAL: 48
module {
  func.func @main(%arg0: i64) -> i64 {
    %0 = affine.for %arg1 = 0 to 7 iter_args(%arg2 = %arg0) -> (i64) {
      %1 = arith.addi %arg2, %arg2 : i64
      affine.yield %1 : i64
    }
    return %0 : i64
  }
}
