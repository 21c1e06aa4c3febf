// FORMAT: 1
// A reduction of a dynamic shape is expanded to its static result without a cast.
// EXPECT: known-fault
// PIPELINE: tosa-to-linalg
// KIND: invalid-ir
// WHY: fails-to-verify op expected dimension of collapsed type to be st
// PASS: tosa-to-linalg
// REASON: 'tensor.expand_shape' op expected dimension 0 of collapsed type to be static value of 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'tensor.expand_shape' op expected dimension 0 of collapsed type to be static value of 1
module {
  func.func @main(%arg0: tensor<?x1xi1>) -> tensor<1x1xi1> {
    %0 = tosa.reduce_all %arg0 {axis = 1 : i32} : (tensor<?x1xi1>) -> tensor<1x1xi1>
    return %0 : tensor<1x1xi1>
  }
}
