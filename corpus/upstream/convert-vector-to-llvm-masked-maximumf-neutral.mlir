// FORMAT: 1
// A masked maximumf fills the other lanes with the negative float nearest to 0, which then wins.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: wrong-result
// WHY: differs
// PATTERN: MaskedReductionOpConversion
// PASS: convert-vector-to-llvm
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[false, true]> : vector<2xi1>, dense<[-2.000000e+00, -1.000000e+00]> : vector<2xf32>]
// EXPECTED: -1
// ACTUAL: -1e-45
// DETAILS: the largest error is 1 absolute and 1 relative
module {
  func.func @main(%arg0: vector<2xi1>, %arg1: vector<2xf32>) -> f32 {
    %0 = vector.mask %arg0 { vector.reduction <maximumf>, %arg1 : vector<2xf32> into f32 } : vector<2xi1> -> f32
    return %0 : f32
  }
}
