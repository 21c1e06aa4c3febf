// FORMAT: 1
// A rank-reducing insert becomes a copy between two ranks.
// EXPECT: known-fault
// PIPELINE: transform-interpreter
// KIND: invalid-ir
// WHY: fails-to-verify op expected operand rank to match the result ran
// PASS: transform-interpreter
// REASON: 'linalg.copy' op expected operand #0 rank (1) to match the result rank of indexing_map (2)
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.copy' op expected operand #0 rank (1) to match the result rank of indexing_map (2)
module {
  func.func @main(%arg0: index) {
    %cst = arith.constant dense<0> : tensor<1x2xi32>
    %cst_0 = arith.constant dense<0> : tensor<1xi32>
    %inserted_slice = tensor.insert_slice %cst_0 into %cst[0, 1] [1, 1] [0, 1] : tensor<1xi32> into tensor<1x2xi32>
    %extracted = tensor.extract %inserted_slice[%arg0, %arg0] : tensor<1x2xi32>
    return
  }
  module attributes {transform.with_named_sequence} {
    transform.named_sequence @__transform_main(%arg0: !transform.any_op) {
      %0 = transform.structured.match ops{["tensor.insert_slice"]} in %arg0 : (!transform.any_op) -> !transform.any_op
      %1 = transform.structured.insert_slice_to_copy %0 : (!transform.any_op) -> !transform.any_op
      transform.yield 
    }
  }
}
