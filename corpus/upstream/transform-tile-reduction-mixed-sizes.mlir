// FORMAT: 1
// The partial result is more static than the accumulator that it is reduced into.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op init dimensions match input dimensions after
// PASS: transform-interpreter
// REASON: 'linalg.reduce' op init dimensions [1, -9223372036854775808, -9223372036854775808] doesn't match input dimensions after reduction [1, 1, -9223372036854775808]
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.reduce' op init dimensions [1, -9223372036854775808, -9223372036854775808] doesn't match input dimensions after reduction [1, 1, -9223372036854775808]
module {
  func.func @main(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1xi32>, %arg2: tensor<1x?x?xi32>) -> tensor<1x?x?xi32> {
    %0 = linalg.pooling_ncw_max ins(%arg0, %arg1 : tensor<1x1x1xi32>, tensor<1xi32>) outs(%arg2 : tensor<1x?x?xi32>) -> tensor<1x?x?xi32>
    return %0 : tensor<1x?x?xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["linalg.pooling_ncw_max"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %fill_op, %split_op, %combining_op, %for_op = transform.structured.tile_reduction_using_for %0 by tile_sizes = [0, 0, 0, 1] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op, !transform.any_op)
      transform.yield 
    }
  }
}
