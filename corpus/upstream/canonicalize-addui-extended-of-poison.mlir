// FORMAT: 1
// addui_extended is folded on poison.
// EXPECT: known-fault
// RESULT: poison
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: folding
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in mlir::TypedAttr::getType
// DETAILS: in mlir::arith::AddUIExtendedOp::fold
// DETAILS: in mlir::Operation::fold
// DETAILS: in mlir::applyPatternsGreedily
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main() -> vector<i1> {
    %0 = ub.poison : vector<i32>
    %sum, %overflow = arith.addui_extended %0, %0 : vector<i32>, vector<i1>
    return %overflow : vector<i1>
  }
}
