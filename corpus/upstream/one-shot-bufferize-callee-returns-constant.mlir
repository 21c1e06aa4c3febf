// FORMAT: 1
// A callee returns a constant tensor, and the caller writes to its buffer in place.
// EXPECT: known-fault
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// KIND: undefined-behavior
// PASS: one-shot-bufferize
// REASON: @f1: store to a constant
// ENTRY: f1
// INPUTS: []
// EXPECTED: [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 0]]
// ACTUAL: store to a constant
// DETAILS:   at linalg.generic in @f1 (<module>:20:10)
// DETAILS:   allocated by memref.global (<module>:15:12)
#map = affine_map<(d0, d1) -> (d0, d1)>
module {
  func.func private @f2() -> tensor<4x5xi8> {
    %cst = arith.constant dense<0> : tensor<4x5xi8>
    return %cst : tensor<4x5xi8>
  }
  func.func @f1() -> tensor<4x5xi8> {
    %0 = call @f2() : () -> tensor<4x5xi8>
    %1 = linalg.generic {indexing_maps = [#map, #map], iterator_types = ["parallel", "parallel"]} ins(%0 : tensor<4x5xi8>) outs(%0 : tensor<4x5xi8>) {
    ^bb0(%in: i8, %out: i8):
      linalg.yield %in : i8
    } -> tensor<4x5xi8>
    return %1 : tensor<4x5xi8>
  }
}
