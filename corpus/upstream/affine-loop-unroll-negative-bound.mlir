// FORMAT: 1
// The clean-up loop runs where the upper bound is below the lower.
// EXPECT: known-fault
// PIPELINE: affine-loop-unroll
// KIND: undefined-behavior
// PASS: affine-loop-unroll
// REASON: @f: out of bounds: index [-12] in sizes [8]
// ENTRY: f
// INPUTS: [dense<[1, -15, -12, 15, 6, -16, 16, -1]> : tensor<8xi32>, -11 : index]
// EXPECTED: [1, -15, -12, 15, 6, -16, 16, -1]
// ACTUAL: out of bounds: index [-12] in sizes [8]
// DETAILS:   at affine.store in @f (<module>:15:7)
module {
  func.func @f(%arg0: memref<8xi32>, %arg1: index) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg2 = 0 to %arg1 {
      affine.store %c0_i32, %arg0[%arg2] : memref<8xi32>
    }
    return
  }
}
