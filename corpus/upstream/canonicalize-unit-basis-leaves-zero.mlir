// FORMAT: 1
// Unit extents are dropped from affine.delinearize_index, and a constant 0 becomes static in what
// is left.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op no basis element may be statically non-positi
// PATTERN: DropUnitExtentBasis
// PASS: canonicalize
// REASON: 'affine.delinearize_index' op no basis element may be statically non-positive
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'affine.delinearize_index' op no basis element may be statically non-positive
module {
  func.func @main(%arg0: index) -> index {
    %0:3 = affine.delinearize_index %arg0 into (1, 1, 2) : index, index, index
    %1:4 = affine.delinearize_index %0#2 into (1, 1, %0#0) : index, index, index, index
    return %1#0 : index
  }
}
