// FORMAT: 1
// PIPELINE: planted-reverse-loop
// KIND: wrong-result
// WHY: differs
// PASS: planted-reverse-loop
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<46> : tensor<i32>]
// EXPECTED: 1
// ACTUAL: 0
module {
  func.func @main(%arg0: memref<i32>) {
    affine.for %arg1 = 0 to 2 {
      %0 = index.casts %arg1 : index to i32
      affine.store %0, %arg0[] : memref<i32>
    }
    return
  }
}
