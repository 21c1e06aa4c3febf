// FORMAT: 1
// An expansion on a tensor of dynamic shape makes constants of no size.
// EXPECT: known-fault
// PIPELINE: math-expand-ops
// KIND: undefined-behavior
// WHY: undefined negative-size
// PATTERN: unnamed pattern of math.exp2
// PASS: math-expand-ops
// REASON: @main: negative size in [-9223372036854775808]
// ENTRY: main
// INPUTS: [dense<[-1.29289424, -0.89774698, -0.975736558]> : tensor<3xf32>]
// EXPECTED: [0.40813145, 0.53672427, 0.5084802]
// ACTUAL: negative size in [-9223372036854775808]
// DETAILS:   at arith.constant in @main (<module>:15:10)
module {
  func.func @main(%arg0: tensor<?xf32>) -> tensor<?xf32> {
    %0 = math.exp2 %arg0 : tensor<?xf32>
    return %0 : tensor<?xf32>
  }
}
