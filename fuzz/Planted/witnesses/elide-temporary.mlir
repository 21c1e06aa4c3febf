// FORMAT: 1
// PIPELINE: planted-elide-temporary
// KIND: wrong-result
// WHY: differs
// PASS: planted-elide-temporary
// REASON: @main: argument 1 differs
// ENTRY: main
// INPUTS: [3 : i32, dense<77> : tensor<i32>]
// EXPECTED: 80
// ACTUAL: 83
module {
  func.func @main(%arg0: i32, %arg1: memref<i32>) {
    %c1 = arith.constant 1 : index
    %alloc = memref.alloc() : memref<i32>
    %c3 = arith.constant 3 : index
    scf.for %arg2 = %c1 to %c3 step %c1 {
      %0 = memref.load %arg1[] : memref<i32>
      %1 = arith.addi %0, %arg0 : i32
      memref.store %1, %alloc[] : memref<i32>
    }
    memref.copy %alloc, %arg1 : memref<i32> to memref<i32>
    return
  }
}
