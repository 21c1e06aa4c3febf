// FORMAT: 1
// PIPELINE: planted-minimum-signed
// KIND: wrong-result
// WHY: differs
// PASS: planted-minimum-signed
// REASON: @main: argument 2 differs
// ENTRY: main
// INPUTS: [dense<32768> : tensor<1x1x1x1xi32>, dense<-2147483648> : tensor<1x1xi32>, dense<-2> : tensor<1x1x1x1xi32>]
// EXPECTED: [[[[32768]]]]
// ACTUAL: [[[[-2]]]]
module {
  func.func @main(%arg0: memref<1x1x1x1xi32>, %arg1: memref<1x1xi32>, %arg2: memref<1x1x1x1xi32>) {
    linalg.pooling_nhwc_min_unsigned ins(%arg0, %arg1 : memref<1x1x1x1xi32>, memref<1x1xi32>) outs(%arg2 : memref<1x1x1x1xi32>)
    return
  }
}
