// FORMAT: 1
// PIPELINE: planted-forward-call
// KIND: wrong-result
// WHY: differs
// PASS: planted-forward-call
// REASON: @f1: result 0 differs
// ENTRY: f1
// INPUTS: [dense<46> : tensor<i32>]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func private @f2(%arg0: memref<i32>) {
    %c1_i32 = arith.constant 1 : i32
    memref.store %c1_i32, %arg0[] : memref<i32>
    return
  }
  func.func @f1(%arg0: memref<i32>) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %arg0[] : memref<i32>
    call @f2(%arg0) : (memref<i32>) -> ()
    %0 = affine.load %arg0[] : memref<i32>
    return %0 : i32
  }
}
