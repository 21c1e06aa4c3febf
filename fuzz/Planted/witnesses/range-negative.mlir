// FORMAT: 1
// PIPELINE: planted-range-negative
// KIND: undefined-behavior
// WHY: undefined out-of-bounds
// PASS: planted-range-negative
// REASON: @main: out of bounds: index [-1] in sizes [4]
// ENTRY: main
// INPUTS: [dense<[46, 72, 67, 43]> : tensor<4xi32>]
// EXPECTED: [0, 72, 67, 0]
// ACTUAL: out of bounds: index [-1] in sizes [4]
module {
  func.func @main(%arg0: memref<4xi32>) {
    %c0_i32 = arith.constant 0 : i32
    affine.for %arg1 = 0 to 2 {
      affine.store %c0_i32, %arg0[(-%arg1) mod 4] : memref<4xi32>
    }
    return
  }
}
