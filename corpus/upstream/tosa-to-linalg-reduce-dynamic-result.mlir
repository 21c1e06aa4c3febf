// FORMAT: 1
// A reduction whose reduced dimension stays dynamic gets no output shape.
// EXPECT: known-fault
// PIPELINE: tosa-to-linalg
// KIND: invalid-ir
// WHY: fails-to-verify op expected number of static shape dims to be eq
// PASS: tosa-to-linalg
// REASON: 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 0 inputs instead
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 0 inputs instead
module {
  func.func @main(%arg0: tensor<?x?xf32>) -> tensor<?x?xf32> {
    %0 = tosa.reduce_min %arg0 {axis = 0 : i32} : (tensor<?x?xf32>) -> tensor<?x?xf32>
    return %0 : tensor<?x?xf32>
  }
}
