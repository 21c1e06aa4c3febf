// FORMAT: 1
// A maskedload with a true mask becomes a vector.load, which needs a stride of 1.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op most minor memref dim must have unit stride
// PATTERN: MaskedLoadFolder
// PASS: canonicalize
// REASON: 'vector.load' op most minor memref dim must have unit stride
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.load' op most minor memref dim must have unit stride
module {
  func.func @main(%arg0: memref<1x2xf32, strided<[8, 2], offset: 2>>, %arg1: vector<2xf32>) -> vector<2xf32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<true> : vector<2xi1>
    %0 = vector.maskedload %arg0[%c0, %c0], %cst, %arg1 : memref<1x2xf32, strided<[8, 2], offset: 2>>, vector<2xi1>, vector<2xf32> into vector<2xf32>
    return %0 : vector<2xf32>
  }
}
