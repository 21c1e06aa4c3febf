// FORMAT: 1
// The private buffer holds only what the slice of the producer stores, but the consumer reads
// other elements from it too.
// EXPECT: known-fault
// PIPELINE: affine-loop-fusion
// KIND: undefined-behavior
// PASS: affine-loop-fusion
// REASON: @main: out of bounds: index [1, 1] in sizes [1, 1]
// ENTRY: main
// INPUTS: [dense<[[46, 72, 67, 43], [96, 87, 69, 61], [3, 64, 47, 86], [36, 67, 99, 72], [14, 82, 98, 61], [84, 65, 61, 24]]> : tensor<6x4xi32>, 3 : index]
// EXPECTED: [[0, 0, 0, 43], [96, 87, 69, 61], [3, 64, 47, 86], [36, 67, 99, 72], [14, 82, 98, 61], [84, 65, 61, 24]]
// ACTUAL: out of bounds: index [1, 1] in sizes [1, 1]
// DETAILS:   at affine.load in @f1 (<module>:26:12)
// DETAILS:   called by func.call_indirect in @main (<module>:16:12)
// DETAILS:   allocated by memref.alloc in @f1 (<module>:25:5)
module {
  func.func @main(%arg0: memref<6x4xi32>, %arg1: index) {
    %f = constant @f1 : (memref<6x4xi32>, memref<6x4xi32>, memref<6x4xi32>, index, index, memref<6x4xi32>) -> (i64, i64, i32)
    %0:3 = call_indirect %f(%arg0, %arg0, %arg0, %arg1, %arg1, %arg0) : (memref<6x4xi32>, memref<6x4xi32>, memref<6x4xi32>, index, index, memref<6x4xi32>) -> (i64, i64, i32)
    return
  }
  func.func private @f1(%arg0: memref<6x4xi32>, %arg1: memref<6x4xi32>, %arg2: memref<6x4xi32>, %arg3: index, %arg4: index, %arg5: memref<6x4xi32>) -> (i64, i64, i32) {
    %c0 = arith.constant 0 : index
    affine.for %arg6 = 0 to 3 {
      %c0_i32 = arith.constant 0 : i32
      affine.store %c0_i32, %arg0[%c0, %arg6] : memref<6x4xi32>
    }
    affine.for %arg6 = 0 to 3 {
      %0 = affine.load %arg0[%arg6, %arg6] : memref<6x4xi32>
      %1 = arith.minsi %0, %0 : i32
    }
    %c0_i64 = arith.constant 0 : i64
    %c1_i32 = arith.constant 1 : i32
    return %c0_i64, %c0_i64, %c1_i32 : i64, i64, i32
  }
}
