// FORMAT: 1
// A cast is folded into a linalg.pack, and gives it a tile size of 0 to divide by.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PASS: canonicalize
// REASON: SIGFPE
// DETAILS: in mlir::linalg::PackOp::requirePaddingValue
// DETAILS: in mlir::linalg::PackOp::canonicalize
// DETAILS: in mlir::PatternApplicator::matchAndRewrite
// DETAILS: in mlir::applyPatternsGreedily
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGFPE
module {
  func.func @main(%arg0: tensor<0xi1>, %arg1: index, %arg2: tensor<0x0xi1>) -> tensor<?x?xi1> {
    %true = arith.constant true
    %cast = tensor.cast %arg2 : tensor<0x0xi1> to tensor<?x?xi1>
    %pack = linalg.pack %arg0 padding_value(%true : i1) inner_dims_pos = [0] inner_tiles = [%arg1] into %cast : tensor<0xi1> -> tensor<?x?xi1>
    return %pack : tensor<?x?xi1>
  }
}
