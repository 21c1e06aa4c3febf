// FORMAT: 1
// Only one zero point of a negate is constant.
// EXPECT: known-fault
// PIPELINE: tosa-to-linalg
// KIND: wrong-result
// WHY: differs
// PASS: tosa-to-linalg
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<0> : tensor<1xi32>]
// EXPECTED: [0]
// ACTUAL: [poison]
// DETAILS: 1 of 1 elements differ, the first at [0]
module {
  func.func @main(%arg0: tensor<1xi32>) -> tensor<1xi32> {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %0 = tosa.negate %arg0, %cst, %arg0 : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
