// FORMAT: 1
// PIPELINE: planted-forward-copy
// KIND: wrong-result
// WHY: differs
// PASS: planted-forward-copy
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32, dense<77> : tensor<i32>, dense<55> : tensor<i32>]
// EXPECTED: 77
// ACTUAL: 3
module {
  func.func @main(%arg0: i32, %arg1: memref<i32>, %arg2: memref<i32>) -> i32 {
    memref.store %arg0, %arg2[] : memref<i32>
    memref.copy %arg1, %arg2 : memref<i32> to memref<i32>
    %0 = memref.load %arg2[] : memref<i32>
    return %0 : i32
  }
}
