// FORMAT: 1
// PIPELINE: planted-subview-stride
// KIND: wrong-result
// WHY: differs
// PASS: planted-subview-stride
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72]> : tensor<2xi32>]
// EXPECTED: 46
// ACTUAL: 72
module {
  func.func @main(%arg0: memref<2xi32>) -> i32 {
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[0] [2] [0] : memref<2xi32> to memref<2xi32, strided<[0]>>
    %0 = memref.load %subview[%c1] : memref<2xi32, strided<[0]>>
    return %0 : i32
  }
}
