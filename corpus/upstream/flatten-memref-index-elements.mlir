// FORMAT: 1
// Crash (SIGSEGV): the pass asks for the bit width of an index element.
// EXPECT: known-fault
// PIPELINE: flatten-memref
// KIND: crash
// PASS: flatten-memref
// REASON: SIGSEGV
// DETAILS: in mlir::FloatType::getWidth
// DETAILS: in mlir::Type::getIntOrFloatBitWidth
// DETAILS: in mlir::PatternApplicator::matchAndRewrite
// DETAILS: in mlir::applyPatternsGreedily
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: memref<6x3xindex>) -> index {
    %c0 = arith.constant 0 : index
    %0 = memref.load %arg0[%c0, %c0] : memref<6x3xindex>
    return %0 : index
  }
}
