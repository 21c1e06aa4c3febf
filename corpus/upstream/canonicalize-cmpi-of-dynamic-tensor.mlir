// FORMAT: 1
// A comparison of a dynamic tensor with itself is folded to a constant of dynamic shape.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: undefined-behavior
// WHY: undefined negative-size
// PATTERN: folding
// PASS: canonicalize
// REASON: @main: negative size in [-9223372036854775808]
// ENTRY: main
// INPUTS: [dense<[46, 72, 67]> : tensor<3xi32>]
// EXPECTED: [1, 1, 1]
// ACTUAL: negative size in [-9223372036854775808]
// DETAILS:   at arith.constant in @main (<module>:3:10)
module {
  func.func @main(%arg0: tensor<?xi32>) -> tensor<?xi1> {
    %0 = arith.cmpi eq, %arg0, %arg0 : tensor<?xi32>
    return %0 : tensor<?xi1>
  }
}
