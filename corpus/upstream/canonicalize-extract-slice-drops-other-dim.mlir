// FORMAT: 1
// The same happens to an extract_slice.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: undefined-behavior
// WHY: undefined poison-use
// PATTERN: OpWithOffsetSizesAndStridesConstantArgumentFolder<tensor::ExtractSliceOp, SliceReturnTypeCanonicalizer, SliceCanonicalizer>
// PASS: canonicalize
// REASON: @main: use of a poison tensor, as from a bad cast or slice
// ENTRY: main
// INPUTS: [dense<[[[[46, 72]], [[67, 43]]]]> : tensor<1x2x1x2xi32>, dense<77> : tensor<1xi32>, dense<[[[55], [91]]]> : tensor<1x2x1xi32>, 3 : i32]
// EXPECTED: [[[55], [43]]]
// ACTUAL: use of a poison tensor, as from a bad cast or slice
module {
  func.func @main(%arg0: tensor<1x2x1x2xi32>, %arg1: tensor<1xi32>, %arg2: tensor<1x2x1xi32>, %arg3: i32) -> tensor<1x2x1xi32> {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %extracted_slice = tensor.extract_slice %arg0[0, %c0, 0, %c1] [1, 2, 1, 1] [%c0, %c1, %c1, %c1] : tensor<1x2x1x2xi32> to tensor<1x2x1xi32>
    %0 = linalg.pooling_nwc_min ins(%extracted_slice, %arg1 : tensor<1x2x1xi32>, tensor<1xi32>) outs(%arg2 : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
    return %0 : tensor<1x2x1xi32>
  }
}
