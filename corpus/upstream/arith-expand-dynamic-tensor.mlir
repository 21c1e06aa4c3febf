// FORMAT: 1
// ceildivui on a tensor of dynamic shape makes constants of no size.
// EXPECT: known-fault
// PIPELINE: arith-expand
// KIND: undefined-behavior
// WHY: undefined negative-size
// PASS: arith-expand
// REASON: @main: negative size in [-9223372036854775808]
// ENTRY: main
// INPUTS: [dense<[46, 72, 67]> : tensor<3xi32>]
// EXPECTED: [1, 1, 1]
// ACTUAL: negative size in [-9223372036854775808]
// DETAILS:   at arith.constant in @main (<module>:14:10)
module {
  func.func @main(%arg0: tensor<?xi32>) -> tensor<?xi32> {
    %0 = arith.ceildivui %arg0, %arg0 : tensor<?xi32>
    return %0 : tensor<?xi32>
  }
}
