// FORMAT: 1
// A concat of fills becomes a fill whose operand is more static than its result.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op expected type of operand to match type of cor
// PATTERN: FoldConcatsOfFill
// PASS: canonicalize
// REASON: 'linalg.fill' op expected type of operand #1 ('tensor<1xindex>') to match type of corresponding result ('tensor<?xindex>')
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.fill' op expected type of operand #1 ('tensor<1xindex>') to match type of corresponding result ('tensor<?xindex>')
module {
  func.func @main(%arg0: tensor<1xindex>) -> tensor<?xindex> {
    %c0 = arith.constant 0 : index
    %0 = linalg.fill ins(%c0 : index) outs(%arg0 : tensor<1xindex>) -> tensor<1xindex>
    %concat = tensor.concat dim(0) %0 : (tensor<1xindex>) -> tensor<?xindex>
    %1 = linalg.fill ins(%c0 : index) outs(%concat : tensor<?xindex>) -> tensor<?xindex>
    return %1 : tensor<?xindex>
  }
}
