// FORMAT: 1
// A gather inside a vector.mask becomes a maskedload, which cannot be masked.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op expects a MaskableOpInterface within the mask
// PATTERN: FoldContiguousGather
// PASS: canonicalize
// REASON: 'vector.mask' op expects a MaskableOpInterface within the mask region
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.mask' op expects a MaskableOpInterface within the mask region
module {
  func.func @main(%arg0: index, %arg1: vector<1xi32>, %arg2: vector<1xi1>, %arg3: memref<1x1x1xi32>) -> vector<1xi32> {
    %0 = vector.step : vector<1xindex>
    %1 = vector.mask %arg2 { vector.gather %arg3[%arg0, %arg0, %arg0] [%0], %arg2, %arg1 : memref<1x1x1xi32>, vector<1xindex>, vector<1xi1>, vector<1xi32> into vector<1xi32> } : vector<1xi1> -> vector<1xi32>
    return %1 : vector<1xi32>
  }
}
