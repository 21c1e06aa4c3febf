// FORMAT: 1
// cosh overflows in exp(x) before it halves. So does sinh.
// EXPECT: known-fault
// PIPELINE: math-expand-ops
// KIND: wrong-result
// WHY: differs
// PATTERN: unnamed pattern of math.cosh
// PASS: math-expand-ops
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<1.161720e+01> : tensor<f16>]
// EXPECTED: 55488
// ACTUAL: inf
// DETAILS: 1 of 1 elements differ, the first at []
// DETAILS: the largest error is inf absolute and inf relative
module {
  func.func @main(%arg0: tensor<f16>) -> tensor<f16> {
    %0 = math.cosh %arg0 : tensor<f16>
    return %0 : tensor<f16>
  }
}
