// FORMAT: 1
// PIPELINE: affine-loop-tile{tile-size=2}
// KIND: wrong-result
// PASS: affine-loop-tile
// REASON: @main: argument 1 differs
// ENTRY: main
// INPUTS: [3, dense<[77, 60, 41, 24, 65, 12]> : tensor<6xi64>]
// EXPECTED: [60, 41, 24, 65, 15, 12]
// ACTUAL: [60, 42, 24, 66, 15, 12]
module {
  func.func @main(%arg0: i64, %arg1: memref<6xi64>) {
    affine.for %arg2 = 0 to 2 {
      affine.for %arg3 = 0 to 5 {
        %0 = affine.load %arg1[%arg2 + %arg3] : memref<6xi64>
        %1 = arith.xori %0, %arg0 : i64
        affine.store %1, %arg1[%arg3] : memref<6xi64>
      }
    }
    return
  }
}
