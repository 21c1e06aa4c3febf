// FORMAT: 1
// asinh of a negative number subtracts two near values, and loses digits.
// EXPECT: known-fault
// PIPELINE: math-expand-ops
// KIND: wrong-result
// WHY: differs
// PATTERN: unnamed pattern of math.asinh
// PASS: math-expand-ops
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[[1.900000e+00, -12.1428576, -7.74285697], [9.52857112, 4.42857122, 13.8714285]]> : vector<2x3xf32>, dense<[[-10.1285715, 4.200000e+00, -5.44285727], [-9.54285717, -1.340000e+01, 4.200000e+00]]> : vector<2x3xf32>]
// EXPECTED: [[-3.0109355, 2.1421118, -2.3957853], [-2.9516742, -3.2897913, 2.1421118]]
// ACTUAL: [[-3.0109305, 2.1421118, -2.3957846], [-2.9516807, -3.2898078, 2.1421118]]
// DETAILS: 1 of 6 elements differ, the first at [1, 1]
// DETAILS: the largest error is 1.65e-05 absolute and 5e-06 relative
module {
  func.func @main(%arg0: vector<2x3xf32>, %arg1: vector<2x3xf32>) -> vector<2x3xf32> {
    %0 = math.asinh %arg1 : vector<2x3xf32>
    return %0 : vector<2x3xf32>
  }
}
