// FORMAT: 1
// PIPELINE: planted-fuse-loops
// KIND: wrong-result
// WHY: differs
// PASS: planted-fuse-loops
// REASON: @main: argument 0 differs
// ENTRY: main
// INPUTS: [dense<[46, 72, 67]> : tensor<3xi32>, 3 : i32]
// EXPECTED: [0, 0, 0]
// ACTUAL: [0, 0, 3]
module {
  func.func @main(%arg0: memref<3xi32>, %arg1: i32) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg2 = 0 to 3 {
      affine.store %arg1, %arg0[%arg2] : memref<3xi32>
    }
    affine.for %arg2 = 0 to 3 {
      affine.store %c0_i32, %arg0[(%arg2 * 2) mod 3] : memref<3xi32>
    }
    return
  }
}
