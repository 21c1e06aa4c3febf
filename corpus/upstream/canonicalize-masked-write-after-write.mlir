// FORMAT: 1
// A write to a tensor is dropped for a later one that a vector.mask turns off.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: FoldWaw
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 0
// ACTUAL: 1
// DETAILS: 1 of 1 elements differ, the first at []
// DETAILS: the largest error is 1 absolute and inf relative
module {
  func.func @main() -> tensor<f32> {
    %cst = arith.constant dense<1.000000e+00> : tensor<f32>
    %cst_0 = arith.constant dense<0.000000e+00> : vector<f32>
    %0 = vector.transfer_write %cst_0, %cst[] : vector<f32>, tensor<f32>
    %cst_1 = arith.constant dense<false> : vector<1xi1>
    %1 = vector.mask %cst_1 { vector.transfer_write %cst_0, %0[] : vector<f32>, tensor<f32> } : vector<1xi1> -> tensor<f32>
    return %1 : tensor<f32>
  }
}
