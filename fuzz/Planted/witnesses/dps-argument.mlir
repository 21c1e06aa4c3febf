// FORMAT: 1
// PIPELINE: planted-dps-argument
// KIND: wrong-result
// WHY: differs
// PASS: planted-dps-argument
// REASON: @f4: result 0 differs
// ENTRY: f4
// INPUTS: [dense<46> : tensor<i32>]
// EXPECTED: 46
// ACTUAL: poison
module {
  func.func @f4(%arg0: tensor<i32>) -> tensor<i32> {
    return %arg0 : tensor<i32>
  }
}
