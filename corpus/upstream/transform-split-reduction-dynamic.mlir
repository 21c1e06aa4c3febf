// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op incorrect number of dynamic sizes, has expect
// PASS: transform-interpreter
// REASON: 'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1
module {
  func.func @f(%arg0: tensor<?x2xf32>, %arg1: tensor<2x2xf32>) -> tensor<?x2xf32> {
    %0 = linalg.matmul ins(%arg0, %arg1 : tensor<?x2xf32>, tensor<2x2xf32>) outs(%arg0 : tensor<?x2xf32>) -> tensor<?x2xf32>
    return %0 : tensor<?x2xf32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.matmul"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %init_or_alloc_op, %fill_op, %split_linalg_op, %combining_linalg_op = transform.structured.split_reduction %0 {split_factor = 2 : i64} : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield
    }
  }
}
