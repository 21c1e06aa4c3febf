// FORMAT: 1
// PIPELINE: affine-loop-tile{tile-size=2}
// KIND: wrong-result
// PASS: affine-loop-tile
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72, 67, 43, 96, 87, 69, 61, 3, 64, 47, 86, 36, 67, 99, 72, 14, 82, 98, 61, 84, 65, 61, 24, 10, 1, 89, 86, 37, 67, 22, 44]> : tensor<32xi64>]
// EXPECTED: [96, 72, 69, 43, 69, 87, 69, 61, 3, 64, 47, 86, 36, 67, 99, 72, 14, 82, 98, 61, 84, 65, 61, 24, ...]
// ACTUAL: [96, 72, 96, 43, 69, 87, 69, 61, 3, 64, 47, 86, 36, 67, 99, 72, 14, 82, 98, 61, 84, 65, 61, 24, ...]
module {
  func.func @main(%arg0: memref<32xi64>) {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 3 {
        %0 = affine.load %arg0[%arg2 * 2 + 2] : memref<32xi64>
        affine.store %0, %arg0[%arg2 * 2] : memref<32xi64>
      }
    }
    return
  }
}
