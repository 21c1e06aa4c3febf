// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [dense<88> : tensor<1x1xi32>, 3 : i32]
// EXPECTED: [[3, 88]]
// ACTUAL: [[88, 3]]
// DETAILS: 2 of 2 elements differ, the first at [0, 0]
module {
  func.func @f(%arg0: tensor<1x1xi32>, %arg1: i32) -> tensor<1x2xi32> {
    %padded = tensor.pad %arg0 low[0, 1] high[0, 0] {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg1 : i32
    } : tensor<1x1xi32> to tensor<1x2xi32>
    return %padded : tensor<1x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.pad"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      transform.structured.vectorize %0 vector_sizes [1, 2] : !transform.any_op
      transform.yield
    }
  }
}
