// FORMAT: 1
// PIPELINE: planted-forward-region
// KIND: wrong-result
// WHY: differs
// PASS: planted-forward-region
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [3 : i32, dense<77> : tensor<i32>]
// EXPECTED: 0
// ACTUAL: 3
module {
  func.func @main(%arg0: i32, %arg1: memref<i32>) -> i32 {
    memref.store %arg0, %arg1[] : memref<i32>
    %c0_i32 = arith.constant 0 : i32
    linalg.fill ins(%c0_i32 : i32) outs(%arg1 : memref<i32>)
    %0 = memref.load %arg1[] : memref<i32>
    return %0 : i32
  }
}
