// FORMAT: 1
// The i32 bounds of a loop are given to affine.apply, which takes only index.
// EXPECT: known-fault
// PIPELINE: scf-for-loop-peeling
// KIND: invalid-ir
// PASS: scf-for-loop-peeling
// REASON: 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.apply' op operand #0 must be variadic of index, but got 'i32'
module {
  func.func @main(%arg0: i64, %arg1: i32) -> i64 {
    %0 = scf.for %arg2 = %arg1 to %arg1 step %arg1 iter_args(%arg3 = %arg0) -> (i64)  : i32 {
      scf.yield %arg3 : i64
    }
    return %0 : i64
  }
}
