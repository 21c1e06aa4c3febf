// FORMAT: 1
// (a + b) - b is folded to a for complex numbers, without fast-math.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<(9.999940e-41,0x7F800000)> : tensor<complex<f32>>]
// EXPECTED: [1e-40, -nan]
// ACTUAL: [1e-40, inf]
module {
  func.func @main(%arg0: complex<f32>) -> complex<f32> {
    %0 = complex.add %arg0, %arg0 : complex<f32>
    %1 = complex.sub %0, %arg0 : complex<f32>
    return %1 : complex<f32>
  }
}
