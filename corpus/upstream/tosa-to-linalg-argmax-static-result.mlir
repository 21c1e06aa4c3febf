// FORMAT: 1
// A dynamic size of the input is given to the tensor.empty of a static result.
// EXPECT: known-fault
// PIPELINE: tosa-to-linalg
// KIND: invalid-ir
// WHY: fails-to-verify op incorrect number of dynamic sizes, has expect
// PASS: tosa-to-linalg
// REASON: 'tensor.empty' op incorrect number of dynamic sizes, has 1, expected 0
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'tensor.empty' op incorrect number of dynamic sizes, has 1, expected 0
module {
  func.func @main(%arg0: tensor<?x?xf32>) -> tensor<1xi32> {
    %0 = tosa.argmax %arg0 {axis = 0 : i32} : (tensor<?x?xf32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
