// FORMAT: 1
// A transfer's own mask is replaced by that of its vector.mask.
// EXPECT: known-fault
// PIPELINE: lower-vector-mask
// KIND: wrong-result
// WHY: differs
// PATTERN: MaskedTransferWriteOpPattern
// PASS: lower-vector-mask
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<0.12371134> : tensor<1x1x1xf32>, dense<3.45360827> : vector<1x1x1xf32>, dense<true> : vector<1x1x1xi1>]
// EXPECTED: [[[0.12371134]]]
// ACTUAL: [[[3.4536083]]]
// DETAILS: 1 of 1 elements differ, the first at [0, 0, 0]
// DETAILS: the largest error is 3.33 absolute and 26.9 relative
#map = affine_map<(d0, d1, d2) -> (d1, d0, d2)>
module {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: vector<1x1x1xf32>, %arg2: vector<1x1x1xi1>) -> tensor<1x1x1xf32> {
    %c0 = arith.constant 0 : index
    %cst = arith.constant dense<false> : vector<1x1x1xi1>
    %0 = vector.mask %arg2 { vector.transfer_write %arg1, %arg0[%c0, %c0, %c0], %cst {in_bounds = [true, true, true], permutation_map = #map} : vector<1x1x1xf32>, tensor<1x1x1xf32> } : vector<1x1x1xi1> -> tensor<1x1x1xf32>
    return %0 : tensor<1x1x1xf32>
  }
}
