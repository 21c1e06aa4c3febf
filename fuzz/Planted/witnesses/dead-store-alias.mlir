// FORMAT: 1
// PIPELINE: planted-dead-store-alias
// KIND: wrong-result
// WHY: differs aliased-arguments
// PASS: planted-dead-store-alias
// REASON: @main: argument 0 differs when buffer arguments alias
// ENTRY: main
// INPUTS: [dense<-1.29289424> : tensor<f32>, dense<0.0329289436> : tensor<f32>]
// EXPECTED: 0
// ACTUAL: 0.032928944
module {
  func.func @main(%arg0: memref<f32>, %arg1: memref<f32>) {
    %c0 = arith.constant 0 : index
    %cst = arith.constant 0.000000e+00 : f32
    affine.store %cst, %arg0[] : memref<f32>
    %0 = affine.load %arg1[] : memref<f32>
    affine.store %0, %arg0[] : memref<f32>
    return
  }
}
