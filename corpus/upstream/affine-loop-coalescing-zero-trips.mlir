// FORMAT: 1
// Loops with no trips are coalesced through an affine.delinearize_index whose basis is 0.
// EXPECT: known-fault
// PIPELINE: affine-loop-coalescing
// KIND: invalid-ir
// PASS: affine-loop-coalescing
// REASON: 'affine.delinearize_index' op no basis element may be statically non-positive
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.delinearize_index' op no basis element may be statically non-positive
module {
  func.func @main(%arg0: i8) -> i8 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg1 = %c0 to %c0 step %c1 iter_args(%arg2 = %arg0) -> (i8) {
      %1 = scf.for %arg3 = %c0 to %c0 step %c1 iter_args(%arg4 = %arg2) -> (i8) {
        scf.yield %arg4 : i8
      }
      scf.yield %1 : i8
    }
    return %0 : i8
  }
}
