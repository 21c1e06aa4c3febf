// FORMAT: 1
// A masked gather gets zeros in place of its own pass-through value.
// EXPECT: known-fault
// PIPELINE: lower-vector-mask
// KIND: wrong-result
// WHY: differs
// PATTERN: MaskedGatherOpPattern
// PASS: lower-vector-mask
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<0> : vector<1xindex>]
// EXPECTED: [1]
// ACTUAL: [0]
// DETAILS: 1 of 1 elements differ, the first at [0]
// DETAILS: the largest error is 1 absolute and 1 relative
module {
  func.func @main(%arg0: vector<1xindex>) -> vector<1xf32> {
    %cst = arith.constant dense<0.000000e+00> : tensor<1xf32>
    %c0 = arith.constant 0 : index
    %cst_0 = arith.constant dense<false> : vector<1xi1>
    %cst_1 = arith.constant dense<1.000000e+00> : vector<1xf32>
    %0 = vector.mask %cst_0 { vector.gather %cst[%c0] [%arg0], %cst_0, %cst_1 : tensor<1xf32>, vector<1xindex>, vector<1xi1>, vector<1xf32> into vector<1xf32> } : vector<1xi1> -> vector<1xf32>
    return %0 : vector<1xf32>
  }
}
