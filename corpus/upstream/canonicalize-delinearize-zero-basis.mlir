// FORMAT: 1
// A constant 0 is folded into the static basis of affine.delinearize_index.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op no basis element may be statically non-positi
// PATTERN: folding
// PASS: canonicalize
// REASON: 'affine.delinearize_index' op no basis element may be statically non-positive
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.delinearize_index' op no basis element may be statically non-positive
module {
  func.func @main(%arg0: index) -> index {
    %c0 = arith.constant 0 : index
    %0:4 = affine.delinearize_index %arg0 into (%c0, %c0, 1, %c0) : index, index, index, index
    return %0#0 : index
  }
}
