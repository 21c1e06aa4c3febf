// FORMAT: 1
// A store to every second element becomes a store of consecutive ones.
// EXPECT: known-fault
// PIPELINE: affine-super-vectorize{virtual-vector-size=4}
// KIND: wrong-result
// PASS: affine-super-vectorize
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72, 67, 43, 96, 87, 69, 61]> : tensor<8xi64>, 3]
// EXPECTED: [3, 72, 3, 43, 3, 87, 3, 61]
// ACTUAL: [3, 3, 3, 3, 96, 87, 69, 61]
module {
  func.func @main(%arg0: memref<8xi64>, %arg1: i64) {
    affine.for %arg2 = 0 to 4 {
      affine.store %arg1, %arg0[%arg2 * 2] : memref<8xi64>
    }
    return
  }
}
