// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op input rank does not match init rank
// PASS: transform-interpreter
// REASON: 'linalg.transpose' op input rank 0 does not match init rank 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.transpose' op input rank 0 does not match init rank 1
module {
  func.func @f(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %transposed = linalg.transpose ins(%arg0 : tensor<1x1xi32>) outs(%arg0 : tensor<1x1xi32>) permutation = [1, 0]
    return %transposed : tensor<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.transpose"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.flatten_elementwise %0 : (!transform.any_op) -> !transform.any_op
      transform.yield
    }
  }
}
