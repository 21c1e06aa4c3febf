// FORMAT: 1
// PIPELINE: planted-sink-load
// KIND: wrong-result
// WHY: differs
// PASS: planted-sink-load
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<46> : tensor<i32>, 3 : index]
// EXPECTED: 92
// ACTUAL: 184
module {
  func.func @main(%arg0: memref<i32>, %arg1: index) {
    %c1 = arith.constant 1 : index
    %0 = memref.load %arg0[] : memref<i32>
    scf.for %arg2 = %c1 to %arg1 step %c1 {
      %1 = arith.addi %0, %0 : i32
      memref.store %1, %arg0[] : memref<i32>
    }
    return
  }
}
