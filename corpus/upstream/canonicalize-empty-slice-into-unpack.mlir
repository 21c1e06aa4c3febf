// FORMAT: 1
// A slice is folded into a linalg.unpack, whose source then has too many tiles.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify expected for the packed domain value, got
// PATTERN: unnamed pattern of linalg.unpack
// PASS: canonicalize
// REASON: expected 'tensor<0x1x1xindex>' for the packed domain value, got 'tensor<1x1x1xindex>'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: expected 'tensor<0x1x1xindex>' for the packed domain value, got 'tensor<1x1x1xindex>'
module {
  func.func @main(%arg0: tensor<1x1x1xindex>, %arg1: tensor<1x1xindex>) -> tensor<0x1xindex> {
    %unpack = linalg.unpack %arg0 inner_dims_pos = [1] inner_tiles = [1] into %arg1 : tensor<1x1x1xindex> -> tensor<1x1xindex>
    %extracted_slice = tensor.extract_slice %unpack[0, 0] [0, 1] [1, 1] : tensor<1x1xindex> to tensor<0x1xindex>
    return %extracted_slice : tensor<0x1xindex>
  }
}
