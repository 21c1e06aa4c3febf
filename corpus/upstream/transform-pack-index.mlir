// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: wrong-result
// WHY: differs
// PASS: transform-interpreter
// REASON: @f: result 0 differs
// ENTRY: f
// INPUTS: [dense<[[88, 23], [35, 18]]> : tensor<2x2xi32>, dense<[[89, 7]]> : tensor<1x2xi32>]
// EXPECTED: [[88, 18]]
// ACTUAL: [[88, 88]]
// DETAILS: 1 of 2 elements differ, the first at [0, 1]
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func @f(%arg0: tensor<2x2xi32>, %arg1: tensor<1x2xi32>) -> tensor<1x2xi32> {
    %0 = linalg.generic {indexing_maps = [#map], iterator_types = ["parallel", "parallel"]} outs(%arg1 : tensor<1x2xi32>) {
    ^bb0(%out: i32):
      %1 = linalg.index 1 : index
      %extracted = tensor.extract %arg0[%1, %1] : tensor<2x2xi32>
      linalg.yield %extracted : i32
    } -> tensor<1x2xi32>
    return %0 : tensor<1x2xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.generic"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.pack %0 packed_sizes = [0, 2] : (!transform.any_op) -> !transform.any_op
      transform.yield
    }
  }
}
