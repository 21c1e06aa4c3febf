// FORMAT: 1
// PIPELINE: planted-interchange
// KIND: wrong-result
// WHY: differs
// PASS: planted-interchange
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72]> : tensor<2xi32>]
// EXPECTED: [72, 72]
// ACTUAL: [46, 46]
module {
  func.func @main(%arg0: memref<2xi32>) {
    affine.for %arg1 = 0 to 2 {
      affine.for %arg2 = 0 to 2 {
        %0 = affine.load %arg0[%arg2] : memref<2xi32>
        affine.store %0, %arg0[%arg1] : memref<2xi32>
      }
    }
    return
  }
}
