// FORMAT: 1
// An inner loop starts its iter_arg from the outer induction variable, and is jammed ahead of
// the definition of its new initial value.
// EXPECT: known-fault
// PIPELINE: affine-loop-unroll-jam{unroll-jam-factor=2}
// KIND: invalid-ir
// PASS: affine-loop-unroll-jam
// REASON: operand #1 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #1 does not dominate this use
module {
  func.func private @f2(%arg0: i64) -> i64 {
    %0 = affine.for %arg1 = 0 to 3 iter_args(%arg2 = %arg0) -> (i64) {
      %1 = affine.for %arg3 = 0 to -1 step 3 iter_args(%arg4 = %arg1) -> (index) {
        affine.yield %arg4 : index
      }
      %2 = arith.index_cast %1 : index to i64
      affine.yield %2 : i64
    }
    return %0 : i64
  }
}
