// FORMAT: 1
// tensor.dim of a to_tensor with a negative index crashes the pattern for allocations.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: SimplifyDimOfAllocOp
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in libMLIR.so.22.1+0x35542ec
// DETAILS: in libMLIR.so.22.1+0x61beea7
// DETAILS: in mlir::PatternApplicator::matchAndRewrite
// DETAILS: in libMLIR.so.22.1+0x641a6d5
// DETAILS: in mlir::applyPatternsGreedily
// DETAILS: in libMLIR.so.22.1+0x642e045
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: memref<1xf32>) -> index {
    %0 = bufferization.to_tensor %arg0 : memref<1xf32> to tensor<1xf32>
    %c-1 = arith.constant -1 : index
    %dim = tensor.dim %0, %c-1 : tensor<1xf32>
    return %dim : index
  }
}
