// FORMAT: 1
// The minimum of infinities is the greatest finite float.
// EXPECT: known-fault
// PIPELINE: tosa-to-linalg
// KIND: wrong-result
// WHY: differs
// PASS: tosa-to-linalg
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<0x7F800000> : tensor<1xf32>]
// EXPECTED: [inf]
// ACTUAL: [3.4028235e+38]
// DETAILS: 1 of 1 elements differ, the first at [0]
// DETAILS: the largest error is inf absolute and 0 relative
module {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %extracted_slice = tensor.extract_slice %arg0[0] [2] [0] : tensor<1xf32> to tensor<2xf32>
    %0 = tosa.reduce_min %extracted_slice {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
