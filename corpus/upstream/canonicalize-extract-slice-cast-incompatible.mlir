// FORMAT: 1
// A constant size is folded into a rank-reducing extract_slice, whose new type cannot be cast to
// the old.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op operand type and result type are cast incompa
// PATTERN: OpWithOffsetSizesAndStridesConstantArgumentFolder<tensor::ExtractSliceOp, SliceReturnTypeCanonicalizer, SliceCanonicalizer>
// PASS: canonicalize
// REASON: 'tensor.cast' op operand type 'tensor<0x1xi32>' and result type 'tensor<1x?xi32>' are cast incompatible
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'tensor.cast' op operand type 'tensor<0x1xi32>' and result type 'tensor<1x?xi32>' are cast incompatible
module {
  func.func @main(%arg0: index, %arg1: tensor<1x1x1xi32>) -> tensor<1x?xi32> {
    %c0 = arith.constant 0 : index
    %extracted_slice = tensor.extract_slice %arg1[%arg0, %arg0, %arg0] [1, %c0, 1] [0, 0, 0] : tensor<1x1x1xi32> to tensor<1x?xi32>
    return %extracted_slice : tensor<1x?xi32>
  }
}
