// FORMAT: 1
// PIPELINE: planted-dps-sizes
// KIND: undefined-behavior
// WHY: undefined size-mismatch
// PASS: planted-dps-sizes
// REASON: @main: copy of sizes [1, 3] into sizes [3, 1]
// ENTRY: main
// INPUTS: [dense<[[-8.02857112, 11.3142853, -7.11428595]]> : tensor<1x3xf32>]
// EXPECTED: [[-8.028571, 11.314285, -7.114286]]
// ACTUAL: copy of sizes [1, 3] into sizes [3, 1]
module {
  func.func @main(%arg0: tensor<?x?xf32>) -> tensor<?x?xf32> {
    return %arg0 : tensor<?x?xf32>
  }
}
