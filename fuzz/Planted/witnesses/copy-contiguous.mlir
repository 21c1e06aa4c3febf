// FORMAT: 1
// PIPELINE: planted-copy-contiguous
// KIND: wrong-result
// WHY: differs
// PASS: planted-copy-contiguous
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[[65, 47], [79, 64]]> : tensor<2x2xi32>, 0 : index]
// EXPECTED: [[65, 47], [65, 47]]
// ACTUAL: [[65, 47], [79, 64]]
#map = affine_map<(d0, d1)[s0] -> (d0 * s0 + d1)>
module {
  func.func @main(%arg0: memref<2x2xi32>, %arg1: index) {
    %c2 = arith.constant 2 : index
    %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%c2, %c2], strides: [%arg1, 1] : memref<2x2xi32> to memref<?x?xi32, #map>
    memref.copy %reinterpret_cast, %arg0 : memref<?x?xi32, #map> to memref<2x2xi32>
    return
  }
}
