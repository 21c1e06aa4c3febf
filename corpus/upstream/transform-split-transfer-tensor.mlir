// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: crash
// WHY: crashed
// PASS: transform-interpreter
// REASON: SIGSEGV
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @f(%arg0: tensor<1x1xi32>) -> tensor<1x1xi32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<0> : vector<2x1xi32>
    %0 = vector.transfer_write %cst, %arg0[%c0, %c0] : vector<2x1xi32>, tensor<1x1xi32>
    return %0 : tensor<1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["func.func"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.apply_patterns to %0 {
        transform.apply_patterns.vector.split_transfer_full_partial
      } : !transform.any_op
      transform.yield
    }
  }
}
