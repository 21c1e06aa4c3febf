// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: crash
// WHY: crashed
// PASS: transform-interpreter
// REASON: SIGSEGV
// DETAILS: in mlir::PatternApplicator::matchAndRewrite
// DETAILS: in mlir::applyPatternsGreedily
// DETAILS: in mlir::transform::ApplyPatternsOp::applyToOne
// DETAILS: in mlir::transform::TransformEachOpTrait<mlir::transform::ApplyPatternsOp>::apply
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: i32) -> tensor<1x1xi32> {
    %0 = linalg.matmul ins(%arg0, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    %1 = linalg.add ins(%0, %arg0 : tensor<1x1xi32>, tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) -> tensor<1x1xi32>
    return %1 : tensor<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.linalg.fold_add_into_dest
      } : !transform.any_op
      transform.yield
    }
  }
}
