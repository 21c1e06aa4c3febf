// FORMAT: 1
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify operand does not dominate this use
// PASS: transform-interpreter
// REASON: operand #2 does not dominate this use
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: operand #2 does not dominate this use
module {
  func.func @f(%arg0: tensor<1x1x1xi32>, %arg1: tensor<1x1xi32>) -> tensor<1x1x1xi32> {
    %c1 = arith.constant 1 : index
    %0 = scf.for %arg2 = %c1 to %c1 step %c1 iter_args(%arg3 = %arg0) -> (tensor<1x1x1xi32>) {
      %extracted_slice = tensor.extract_slice %arg3[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1x1xi32>
      %1 = scf.for %arg4 = %c1 to %arg2 step %c1 iter_args(%arg5 = %extracted_slice) -> (tensor<1x1x1xi32>) {
        %extracted_slice_0 = tensor.extract_slice %arg5[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> to tensor<1x1x1xi32>
        %2 = linalg.depthwise_conv_1d_nwc_wc ins(%arg0, %arg1 : tensor<1x1x1xi32>, tensor<1x1xi32>) outs(%extracted_slice_0 : tensor<1x1x1xi32>) -> tensor<1x1x1xi32>
        %inserted_slice_1 = tensor.insert_slice %2 into %arg5[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> into tensor<1x1x1xi32>
        scf.yield %inserted_slice_1 : tensor<1x1x1xi32>
      }
      %inserted_slice = tensor.insert_slice %1 into %arg3[0, 0, 0] [1, 1, 1] [1, 1, 1] : tensor<1x1x1xi32> into tensor<1x1x1xi32>
      scf.yield %inserted_slice : tensor<1x1x1xi32>
    }
    return %0 : tensor<1x1x1xi32>
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["scf.for"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1:2 = transform.split_handle %0 : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
      transform.loop.hoist_loop_invariant_subsets %1#1 : !transform.any_op
      transform.yield
    }
  }
}
