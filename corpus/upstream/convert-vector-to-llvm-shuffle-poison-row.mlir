// FORMAT: 1
// The poison index of a shuffle of rows is used as a position.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: invalid-ir
// WHY: fails-to-verify op position out of bounds
// PATTERN: VectorShuffleOpConversion
// PASS: convert-vector-to-llvm
// REASON: 'llvm.extractvalue' op position out of bounds: -1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'llvm.extractvalue' op position out of bounds: -1
module {
  func.func @main(%arg0: vector<1x1xf32>) -> vector<1x1xf32> {
    %0 = vector.shuffle %arg0, %arg0 [-1] : vector<1x1xf32>, vector<1x1xf32>
    return %0 : vector<1x1xf32>
  }
}
