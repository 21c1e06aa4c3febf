// FORMAT: 1
// Crash (SIGSEGV): one allocation is returned twice, and is erased after the first.
// EXPECT: known-fault
// PIPELINE: buffer-results-to-out-params{hoist-static-allocs}
// KIND: crash
// PASS: buffer-results-to-out-params
// REASON: SIGSEGV
// DETAILS: in mlir::BaseMemRefType::hasRank
// DETAILS: in mlir::WalkResult mlir::detail::walk<mlir::ForwardIterator>
// DETAILS: in mlir::bufferization::promoteBufferResultsToOutParams
// DETAILS: in mlir::detail::OpToOpPassAdaptor::run
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func private @f4() -> (memref<8xf32, 1>, memref<8xf32, 1>) {
    %alloca = memref.alloca() : memref<8xf32, 1>
    return %alloca, %alloca : memref<8xf32, 1>, memref<8xf32, 1>
  }
}
