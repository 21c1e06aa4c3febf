// FORMAT: 1
// A size is inferred for an operand of a linalg op, and disagrees with another.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op inferred operand has dimension to be but foun
// PATTERN: InferStaticShapeOfOperands
// PASS: canonicalize
// REASON: 'linalg.add' op inferred input/output operand #2 has shape's dimension #0 to be 2, but found 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.add' op inferred input/output operand #2 has shape's dimension #0 to be 2, but found 1
module {
  func.func @main(%arg0: tensor<2xi32>, %arg1: i32, %arg2: tensor<1xi32>, %arg3: tensor<?xi32>) -> tensor<1xi32> {
    %0 = linalg.add ins(%arg3, %arg0 : tensor<?xi32>, tensor<2xi32>) outs(%arg2 : tensor<1xi32>) -> tensor<1xi32>
    return %0 : tensor<1xi32>
  }
}
