// FORMAT: 1
// deinterleave shuffles a vector of index without converting it.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: invalid-ir
// WHY: fails-to-verify op operand must be LLVM dialect-compatible vecto
// PATTERN: VectorDeinterleaveOpLowering
// PASS: convert-vector-to-llvm
// REASON: 'llvm.shufflevector' op operand #1 must be LLVM dialect-compatible vector type, but got 'vector<2xindex>'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'llvm.shufflevector' op operand #1 must be LLVM dialect-compatible vector type, but got 'vector<2xindex>'
module {
  func.func @main(%arg0: vector<2xindex>) -> vector<1xindex> {
    %res1, %res2 = vector.deinterleave %arg0 : vector<2xindex> -> vector<1xindex>
    return %res1 : vector<1xindex>
  }
}
