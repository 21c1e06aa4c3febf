// FORMAT: 1
// PIPELINE: planted-copy-source
// KIND: wrong-result
// WHY: differs
// PASS: planted-copy-source
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [0 : i32, 0 : index, dense<40> : tensor<1xi32>]
// EXPECTED: 40
// ACTUAL: 0
module {
  func.func @main(%arg0: i32, %arg1: index, %arg2: memref<1xi32>) -> i32 {
    %c1 = arith.constant 1 : index
    %0 = memref.realloc %arg2(%c1) : memref<1xi32> to memref<?xi32>
    %alloc = memref.alloc(%c1) : memref<?xi32>
    memref.copy %0, %alloc : memref<?xi32> to memref<?xi32>
    memref.store %arg0, %0[%arg1] : memref<?xi32>
    %1 = memref.load %alloc[%arg1] : memref<?xi32>
    return %1 : i32
  }
}
