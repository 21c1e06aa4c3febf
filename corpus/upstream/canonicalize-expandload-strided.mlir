// FORMAT: 1
// An expandload with a true mask becomes a vector.load, which needs a unit stride.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op most minor memref dim must have unit stride
// PATTERN: ExpandLoadFolder
// PASS: canonicalize
// REASON: 'vector.load' op most minor memref dim must have unit stride
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.load' op most minor memref dim must have unit stride
module {
  func.func @main(%arg0: memref<2xi1, strided<[?], offset: 2>>, %arg1: index) -> vector<2xi1> {
    %cst = arith.constant dense<true> : vector<2xi1>
    %0 = vector.expandload %arg0[%arg1], %cst, %cst : memref<2xi1, strided<[?], offset: 2>>, vector<2xi1>, vector<2xi1> into vector<2xi1>
    return %0 : vector<2xi1>
  }
}
