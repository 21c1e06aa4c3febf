// FORMAT: 1
// A cast is folded into a linalg op whose sizes disagree.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op unexpected result less than at expression in
// PATTERN: FoldTensorCastProducerOp
// PASS: canonicalize
// REASON: 'linalg.mul' op unexpected result less than 0 at expression #0 in (d0, d1) -> (d0, d1)
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.mul' op unexpected result less than 0 at expression #0 in (d0, d1) -> (d0, d1)
module {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: f32) -> tensor<1x1xf32> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg0[0, %c0] [%c0, %c0] [%c0, %c0] : tensor<1x1xf32> to tensor<?x?xf32>
    %0 = linalg.mul ins(%extracted_slice, %arg0 : tensor<?x?xf32>, tensor<1x1xf32>) outs(%arg0 : tensor<1x1xf32>) -> tensor<1x1xf32>
    return %0 : tensor<1x1xf32>
  }
}
