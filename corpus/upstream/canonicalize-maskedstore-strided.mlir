// FORMAT: 1
// The same happens to a maskedstore.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op most minor memref dim must have unit stride
// PATTERN: MaskedStoreFolder
// PASS: canonicalize
// REASON: 'vector.store' op most minor memref dim must have unit stride
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.store' op most minor memref dim must have unit stride
module {
  func.func @main(%arg0: memref<2xi32, strided<[2], offset: ?>>, %arg1: vector<2xi32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<true> : vector<2xi1>
    vector.maskedstore %arg0[%c0], %cst, %arg1 : memref<2xi32, strided<[2], offset: ?>>, vector<2xi1>, vector<2xi32>
    return
  }
}
