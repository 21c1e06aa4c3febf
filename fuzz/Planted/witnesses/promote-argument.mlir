// FORMAT: 1
// PIPELINE: planted-promote-argument
// KIND: wrong-result
// WHY: differs
// PASS: planted-promote-argument
// REASON: @f1: result 0 differs
// ENTRY: f1
// INPUTS: [dense<46> : tensor<i32>]
// EXPECTED: 0
// ACTUAL: 46
module {
  func.func private @f2(%arg0: memref<i32>, %arg1: memref<i32>) -> i8 {
    %c0_i32 = arith.constant 0 : i32
    memref.store %c0_i32, %arg0[] : memref<i32>
    %0 = memref.load %arg1[] : memref<i32>
    %1 = arith.trunci %0 : i32 to i8
    return %1 : i8
  }
  func.func @f1(%arg0: memref<i32>) -> i8 {
    %0 = call @f2(%arg0, %arg0) : (memref<i32>, memref<i32>) -> i8
    return %0 : i8
  }
}
