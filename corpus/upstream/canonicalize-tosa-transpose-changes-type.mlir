// FORMAT: 1
// A transpose that does nothing is replaced by its operand, whose shape is less static.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify type of return operand match function result typ
// PATTERN: folding
// PASS: canonicalize
// REASON: type of return operand 0 ('tensor<?xf32>') doesn't match function result type ('tensor<1xf32>') in function @main
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: type of return operand 0 ('tensor<?xf32>') doesn't match function result type ('tensor<1xf32>') in function @main
module {
  func.func @main(%arg0: tensor<?xf32>) -> tensor<1xf32> {
    %0 = tosa.transpose %arg0 {perms = array<i32: 0>} : (tensor<?xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
