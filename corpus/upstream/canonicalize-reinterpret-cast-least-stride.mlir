// FORMAT: 1
// A constant stride is the least index, which also marks a dynamic one.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: ReinterpretCastOpConstantFolder
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in mlir::memref::ReinterpretCastOp::getConstifiedMixedStrides
// DETAILS: in mlir::PatternApplicator::matchAndRewrite
// DETAILS: in mlir::applyPatternsGreedily
// DETAILS: in mlir::detail::OpToOpPassAdaptor::run
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: memref<1x1xi32>) -> memref<?x?xi32, strided<[?, ?], offset: 7>> {
    %c0 = arith.constant 0 : index
    %c-9223372036854775808 = arith.constant -9223372036854775808 : index
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [7], sizes: [%c0, %c0], strides: [%c0, %c-9223372036854775808] : memref<1x1xi32> to memref<?x?xi32, strided<[?, ?], offset: 7>>
    return %reinterpret_cast : memref<?x?xi32, strided<[?, ?], offset: 7>>
  }
}
