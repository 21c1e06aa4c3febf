// FORMAT: 1
// Crash (SIGSEGV): a linalg.copy reads a constant tensor of rank 0.
// EXPECT: known-fault
// PIPELINE: linalg-fuse-elementwise-ops
// KIND: crash
// PASS: linalg-fuse-elementwise-ops
// REASON: SIGSEGV
// DETAILS: in mlir::PatternApplicator::matchAndRewrite
// DETAILS: in mlir::applyPatternsGreedily
// DETAILS: in mlir::detail::OpToOpPassAdaptor::run
// DETAILS: in mlir::detail::OpToOpPassAdaptor::runPipeline
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: tensor<i8>) {
    %cst = arith.constant dense<0> : tensor<i8>
    %0 = linalg.copy ins(%cst : tensor<i8>) outs(%arg0 : tensor<i8>) -> tensor<i8>
    %c1 = arith.constant 1 : index
    %1 = scf.for %arg1 = %c1 to %c1 step %c1 iter_args(%arg2 = %0) -> (tensor<i8>) {
      scf.yield %arg2 : tensor<i8>
    }
    return
  }
}
