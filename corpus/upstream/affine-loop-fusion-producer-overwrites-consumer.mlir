// FORMAT: 1
// A slice of the producer is repeated inside the consumer, where it overwrites what the
// consumer has stored.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: wrong-result
// PASS: affine-loop-fusion
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[[46, 72, 67, 43], [96, 87, 69, 61], [3, 64, 47, 86], [36, 67, 99, 72], [14, 82, 98, 61]]> : tensor<5x4xi64>]
// EXPECTED: [[0, 0, 0, 0], [1, 0, 1, 1], [2, 0, 1, 2], [3, 0, 1, 3], [4, 4, 1, 4]]
// ACTUAL: [[0, 0, 0, 0], [1, 1, 1, 1], [2, 2, 1, 2], [3, 3, 1, 3], [4, 4, 1, 4]]
module {
  func.func @main(%arg0: memref<5x4xi64>) {
    affine.for %arg1 = 0 to 5 {
      affine.for %arg2 = 0 to 4 {
        %0 = arith.index_castui %arg1 : index to i64
        affine.store %0, %arg0[%arg1, %arg2] : memref<5x4xi64>
      }
    }
    affine.for %arg1 = 0 to 4 {
      affine.for %arg2 = 0 to 2 {
        %0 = affine.load %arg0[%arg2, %arg2 * 2 + 1] : memref<5x4xi64>
        affine.store %0, %arg0[%arg1 + %arg2, %arg2 + 1] : memref<5x4xi64>
      }
    }
    return
  }
}
