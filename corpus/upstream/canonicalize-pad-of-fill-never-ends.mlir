// FORMAT: 1
// The patterns for a tensor.pad of a filled tensor, whose dynamic size is a constant that the
// result does not have, undo one another.
// EXPECT: known-fault
// PIPELINE: canonicalize
// TIMEOUT: 0.2
// KIND: hang
// WHY: timed-out
// PASS: canonicalize
// REASON: the pass did not finish in time
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: the pass did not finish in time
module {
  func.func @main(%arg0: i32) -> tensor<7x4x4xi32> {
    %c0 = arith.constant 0 : index
    %0 = tensor.empty(%c0) : tensor<4x?x4xi32>
    %1 = linalg.fill ins(%arg0 : i32) outs(%0 : tensor<4x?x4xi32>) -> tensor<4x?x4xi32>
    %padded = tensor.pad %1 low[3, 0, 0] high[0, 0, 0] {
    ^bb0(%arg1: index, %arg2: index, %arg3: index):
      tensor.yield %arg0 : i32
    } : tensor<4x?x4xi32> to tensor<7x4x4xi32>
    return %padded : tensor<7x4x4xi32>
  }
}
