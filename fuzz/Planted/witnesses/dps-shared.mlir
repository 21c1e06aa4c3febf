// FORMAT: 1
// PIPELINE: planted-dps-shared
// KIND: wrong-result
// WHY: differs
// PASS: planted-dps-shared
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main() -> (tensor<index>, tensor<index>) {
    %cst = arith.constant dense<0> : tensor<index>
    %cst_0 = arith.constant dense<1> : tensor<index>
    return %cst_0, %cst : tensor<index>, tensor<index>
  }
}
