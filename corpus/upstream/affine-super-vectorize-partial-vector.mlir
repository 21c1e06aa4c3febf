// FORMAT: 1
// The trip count is no multiple of the vector size, and the last vector is stored whole.
// EXPECT: known-fault
// PIPELINE: affine-super-vectorize{virtual-vector-size=4}
// KIND: wrong-result
// PASS: affine-super-vectorize
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72, 67, 43]> : tensor<4xi64>, 3]
// EXPECTED: [3, 3, 3, 43]
// ACTUAL: [3, 3, 3, 3]
module {
  func.func @main(%arg0: memref<4xi64>, %arg1: i64) {
    affine.for %arg2 = 0 to 3 {
      affine.store %arg1, %arg0[%arg2] : memref<4xi64>
    }
    return
  }
}
