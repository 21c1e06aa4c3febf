// FORMAT: 1
// An empty last operand of tensor.concat gets a subview that starts out of bounds.
// EXPECT: known-fault
// RESULT: [[0, 0, 0, 0, 0, 0, 0]]
// PIPELINE: one-shot-bufferize
// KIND: invalid-ir
// WHY: fails-to-verify offset is out-of-bounds
// PASS: one-shot-bufferize
// REASON: offset 0 is out-of-bounds: 1 >= 1
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: offset 0 is out-of-bounds: 1 >= 1
module {
  func.func @main() -> tensor<1x7xi32> {
    %cst = arith.constant dense<0> : tensor<1x7xi32>
    %cst_0 = arith.constant dense<> : tensor<0x7xi32>
    %cast = tensor.cast %cst_0 : tensor<0x7xi32> to tensor<0x?xi32>
    %concat = tensor.concat dim(0) %cst, %cast : (tensor<1x7xi32>, tensor<0x?xi32>) -> tensor<1x7xi32>
    return %concat : tensor<1x7xi32>
  }
}
