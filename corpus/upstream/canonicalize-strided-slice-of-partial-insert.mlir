// FORMAT: 1
// A slice is taken from an inserted vector that covers only part of its trailing dimension.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[[[-0.646447122, -0.44887349], [-0.487868279, -0.858752191]], [[-0.146447137, 0.755632579], [0.0502599664, -0.0901213139]]]> : vector<2x2x2xf32>]
// EXPECTED: [[[0, -0.4488735]]]
// ACTUAL: [[[0, 0]]]
// DETAILS: 1 of 2 elements differ, the first at [0, 0, 1]
// DETAILS: the largest error is 0.449 absolute and 1 relative
module {
  func.func @main(%arg0: vector<2x2x2xf32>) -> vector<1x1x2xf32> {
    %cst = arith.constant dense<0.000000e+00> : vector<2x2x1xf32>
    %0 = vector.insert_strided_slice %cst, %arg0 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<2x2x1xf32> into vector<2x2x2xf32>
    %1 = vector.extract_strided_slice %0 {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<2x2x2xf32> to vector<1x1x2xf32>
    return %1 : vector<1x1x2xf32>
  }
}
