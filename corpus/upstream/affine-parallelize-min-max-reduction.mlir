// FORMAT: 1
// An integer minimum or maximum becomes a reduction of affine.parallel, whose verifier refuses
// it on a signless type.
// EXPECT: known-fault
// PIPELINE: affine-parallelize{parallel-reductions}
// KIND: invalid-ir
// PASS: affine-parallelize
// REASON: 'affine.parallel' op result type cannot match reduction attribute
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.parallel' op result type cannot match reduction attribute
module {
  func.func @main(%arg0: i64) -> i64 {
    %0 = affine.for %arg1 = 0 to 4 iter_args(%arg2 = %arg0) -> (i64) {
      %1 = arith.minui %arg2, %arg0 : i64
      affine.yield %1 : i64
    }
    return %0 : i64
  }
}
