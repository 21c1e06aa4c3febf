// FORMAT: 1
// affine.linearize_index is folded on the poison of a remainder by zero.
// EXPECT: known-fault
// RESULT: poison
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: folding
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in mlir::IntegerAttr::getInt
// DETAILS: in mlir::affine::AffineLinearizeIndexOp::fold
// DETAILS: in mlir::Operation::fold
// DETAILS: in mlir::applyPatternsGreedily
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
#map = affine_map<()[s0, s1] -> (s1 mod s1)>
module {
  func.func @main() -> index {
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %0 = affine.apply #map()[%c1, %c0]
    %1 = affine.linearize_index [%c1, %0] by (0) : index
    return %1 : index
  }
}
