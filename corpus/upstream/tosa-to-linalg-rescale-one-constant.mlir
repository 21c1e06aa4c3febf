// FORMAT: 1
// Where only one of a rescale's multiplier and shift is constant, it becomes an empty tensor.
// EXPECT: known-fault
// PIPELINE: tosa-to-linalg
// KIND: undefined-behavior
// WHY: undefined size-mismatch
// PASS: tosa-to-linalg
// REASON: @main: operands disagree on the size of loop 0
// ENTRY: main
// INPUTS: [dense<46> : tensor<1xi8>]
// EXPECTED: [46]
// ACTUAL: operands disagree on the size of loop 0
// DETAILS:   at linalg.generic in @main (<module>:15:10)
module {
  func.func @main(%arg0: tensor<1xi8>) -> tensor<1xi8> {
    %cst = arith.constant dense<0> : tensor<1xi32>
    %0 = tosa.rescale %arg0, %cst, %arg0, %arg0, %arg0 {input_unsigned = true, output_unsigned = false, per_channel = true, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<1xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1xi8>
    return %0 : tensor<1xi8>
  }
}
