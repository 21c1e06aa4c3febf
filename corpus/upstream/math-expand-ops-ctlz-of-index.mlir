// FORMAT: 1
// ctlz counts in a vector of index.
// EXPECT: known-fault
// PIPELINE: math-expand-ops
// KIND: crash
// WHY: crashed
// PATTERN: unnamed pattern of math.ctlz
// PASS: math-expand-ops
// REASON: SIGSEGV
// DETAILS: in mlir::FloatType::getWidth
// DETAILS: in mlir::Type::getIntOrFloatBitWidth
// DETAILS: in mlir::PatternApplicator::matchAndRewrite
// DETAILS: in mlir::applyPatternsGreedily
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: vector<index>) -> vector<index> {
    %0 = math.ctlz %arg0 : vector<index>
    return %0 : vector<index>
  }
}
