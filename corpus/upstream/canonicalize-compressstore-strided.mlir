// FORMAT: 1
// The same happens to a compressstore.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op most minor memref dim must have unit stride
// PATTERN: CompressStoreFolder
// PASS: canonicalize
// REASON: 'vector.store' op most minor memref dim must have unit stride
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.store' op most minor memref dim must have unit stride
module {
  func.func @main(%arg0: memref<1x1x0xf32, strided<[?, 2, 2]>>) {
    %c0 = arith.constant 0 : index
    %0 = vector.constant_mask [2] : vector<2xi1>
    %cst = arith.constant dense<0.000000e+00> : vector<2xf32>
    vector.compressstore %arg0[%c0, %c0, %c0], %0, %cst : memref<1x1x0xf32, strided<[?, 2, 2]>>, vector<2xi1>, vector<2xf32>
    return
  }
}
