// FORMAT: 1
// PIPELINE: planted-forward-index
// KIND: wrong-result
// WHY: differs
// PASS: planted-forward-index
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<46> : tensor<i32>, 3 : i32]
// EXPECTED: 3
// ACTUAL: 0
module {
  func.func @main(%arg0: memref<i32>, %arg1: i32) -> i32 {
    %c0_i32 = arith.constant 0 : i32
    affine.store %c0_i32, %arg0[] : memref<i32>
    memref.store %arg1, %arg0[] : memref<i32>
    %0 = affine.load %arg0[] : memref<i32>
    return %0 : i32
  }
}
