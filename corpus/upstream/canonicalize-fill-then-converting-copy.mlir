// FORMAT: 1
// A fill is folded into a linalg.copy that converts its elements.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: invalid-ir
// WHY: fails-to-verify op expected fill value type to match output elem
// PATTERN: FoldFillWithCopy
// PASS: canonicalize
// REASON: 'linalg.fill' op expected fill value type ('i16') to match output element type ('i32')
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'linalg.fill' op expected fill value type ('i16') to match output element type ('i32')
module {
  func.func @main(%arg0: tensor<i16>, %arg1: tensor<i32>, %arg2: i32) -> tensor<i32> {
    %c0_i16 = arith.constant 0 : i16
    %0 = linalg.fill ins(%c0_i16 : i16) outs(%arg0 : tensor<i16>) -> tensor<i16>
    %1 = linalg.copy ins(%0 : tensor<i16>) outs(%arg1 : tensor<i32>) -> tensor<i32>
    return %1 : tensor<i32>
  }
}
