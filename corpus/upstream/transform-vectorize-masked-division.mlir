// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: undefined-behavior
// WHY: undefined poison-use
// PASS: transform-interpreter
// REASON: @f: poison used as a divisor
// ENTRY: f
// INPUTS: [dense<[2, 3, 4]> : tensor<3xi32>]
// EXPECTED: [1, 1, 1]
// ACTUAL: poison used as a divisor
func.func @f(%a: tensor<3xi32>) -> tensor<3xi32> {
  %r = linalg.div ins(%a, %a : tensor<3xi32>, tensor<3xi32>) outs(%a : tensor<3xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %op = transform.structured.match ops{["linalg.div"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %op vector_sizes [4] : !transform.any_op
    transform.yield
  }
}
