// FORMAT: 1
// Adding a complex +0 is folded away, which keeps a -0.
// EXPECT: known-fault
// PIPELINE: lower-vector-mask
// KIND: wrong-result
// WHY: differs
// PATTERN: folding
// PASS: lower-vector-mask
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<(-0.000000e+00,-7.500000e+00)> : tensor<complex<f64>>]
// EXPECTED: [0, -7.5]
// ACTUAL: [-0, -7.5]
module {
  func.func @main(%arg0: complex<f64>) -> complex<f64> {
    %cst = complex.constant [0.000000e+00, 0.000000e+00] : complex<f64>
    %0 = complex.add %arg0, %cst : complex<f64>
    return %0 : complex<f64>
  }
}
