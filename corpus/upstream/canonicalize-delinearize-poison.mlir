// FORMAT: 1
// The fold of affine.delinearize_index takes poison for an integer.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: folding
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in mlir::IntegerAttr::getInt
// DETAILS: in mlir::affine::AffineDelinearizeIndexOp::fold
// DETAILS: in libMLIR.so.22.1+0x2d8762c
// DETAILS: in libMLIR.so.22.1+0x2d86cd0
// DETAILS: in mlir::Operation::fold
// DETAILS: in libMLIR.so.22.1+0x641a14d
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main() -> index {
    %0 = ub.poison : index
    %c1 = arith.constant 1 : index
    %1:2 = affine.delinearize_index %0 into (%c1, %c1) : index, index
    return %1#0 : index
  }
}
