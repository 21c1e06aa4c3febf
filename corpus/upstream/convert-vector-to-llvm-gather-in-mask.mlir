// FORMAT: 1
// A gather is lowered to several ops inside its vector.mask.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: invalid-ir
// WHY: fails-to-verify op expects only one operation to mask
// PATTERN: VectorGatherOpConversion
// PASS: convert-vector-to-llvm
// REASON: 'vector.mask' op expects only one operation to mask
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.mask' op expects only one operation to mask
module {
  func.func @main(%arg0: memref<1x1xi1>, %arg1: index, %arg2: vector<1xi1>) -> vector<1xi1> {
    %cst = arith.constant dense<0> : vector<1xindex>
    %0 = vector.mask %arg2 { vector.gather %arg0[%arg1, %arg1] [%cst], %arg2, %arg2 : memref<1x1xi1>, vector<1xindex>, vector<1xi1>, vector<1xi1> into vector<1xi1> } : vector<1xi1> -> vector<1xi1>
    return %0 : vector<1xi1>
  }
}
