// FORMAT: 1
// x xor x on a tensor of dynamic shape becomes a constant of no size.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: undefined-behavior
// WHY: undefined negative-size
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: negative size in [-9223372036854775808]
// ENTRY: main
// INPUTS: [dense<0> : tensor<1xi32>]
// EXPECTED: [0]
// ACTUAL: negative size in [-9223372036854775808]
// DETAILS:   at arith.constant in @main (<module>:15:10)
module {
  func.func @main(%arg0: tensor<?xi32>) -> tensor<?xi32> {
    %0 = arith.xori %arg0, %arg0 : tensor<?xi32>
    return %0 : tensor<?xi32>
  }
}
