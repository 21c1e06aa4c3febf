// FORMAT: 1
// The private buffer that fusion allocates is never freed.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: leak
// PASS: affine-loop-fusion
// REASON: @main: a buffer is no longer freed
// ENTRY: main
// INPUTS: [3, dense<[[77, 60, 41, 24], [65, 12, 94, 2], [29, 43, 44, 87], [39, 44, 61, 54]]> : tensor<4x4xi64>]
// EXPECTED: no leak
// ACTUAL: a leak
// DETAILS: allocated by memref.alloc in @main (<module>:19:5)
module {
  func.func @main(%arg0: i64, %arg1: memref<4x4xi64>) {
    affine.for %arg2 = 0 to 4 {
      affine.for %arg3 = 0 to 4 {
        affine.store %arg0, %arg1[%arg2, %arg3] : memref<4x4xi64>
      }
    }
    %c0 = arith.constant 0 : index
    affine.for %arg2 = 0 to 4 {
      %0 = affine.load %arg1[%c0 + 1, -%arg2 + 3] : memref<4x4xi64>
      %1 = arith.minui %0, %0 : i64
    }
    return
  }
}
