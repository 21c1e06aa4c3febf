// FORMAT: 1
// A vector.mask with a pass-through value and a true mask holds no op.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: folding
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in mlir::vector::MaskOp::fold
// DETAILS: in mlir::Operation::fold
// DETAILS: in mlir::applyPatternsGreedily
// DETAILS: in mlir::detail::OpToOpPassAdaptor::run
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: vector<1xindex>) -> vector<1xindex> {
    %cst = arith.constant dense<true> : vector<1xi1>
    %0 = vector.mask %cst, %arg0 { vector.yield %arg0 : vector<1xindex> } : vector<1xi1> -> vector<1xindex>
    return %0 : vector<1xindex>
  }
}
