// FORMAT: 1
// PIPELINE: planted-reshape-round-trip
// KIND: wrong-result
// WHY: differs
// PASS: planted-reshape-round-trip
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [2 : index, dense<> : tensor<0x0xindex>]
// EXPECTED: []
// ACTUAL: []
module {
  func.func @main(%arg0: index, %arg1: tensor<?x?xindex>) -> tensor<?x?xindex> {
    %c0 = arith.constant 0 : index
    %collapsed = tensor.collapse_shape %arg1 [[0, 1]] : tensor<?x?xindex> into tensor<?xindex>
    %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%c0, %arg0] : tensor<?xindex> into tensor<?x?xindex>
    return %expanded : tensor<?x?xindex>
  }
}
