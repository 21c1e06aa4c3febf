// FORMAT: 1
// PIPELINE: planted-dps-stack
// KIND: undefined-behavior
// WHY: undefined use-after-return
// PASS: planted-dps-stack
// REASON: @main: use after return
// ENTRY: main
// INPUTS: [dense<true> : tensor<i1>]
// EXPECTED: 1
// ACTUAL: use after return
module {
  func.func @main(%arg0: tensor<i1>) -> tensor<i1> {
    return %arg0 : tensor<i1>
  }
}
