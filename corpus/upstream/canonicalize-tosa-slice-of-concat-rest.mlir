// FORMAT: 1
// A slice of size -1 is taken from the first input of a concat alone.
// EXPECT: known-fault
// RESULT: [[[[0], [1], [1]]]]
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: ConcatSliceOptimization
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: []
// EXPECTED: [[[[0], [1], [1]]]]
// ACTUAL: [[[[0], [0], [0]]]]
module {
  func.func @main() -> tensor<1x1x3x1xf32> {
    %cst = arith.constant dense<1.000000e+00> : tensor<1x1x2x1xf32>
    %cst_0 = arith.constant dense<0.000000e+00> : tensor<1x1x2x1xf32>
    %0 = tosa.concat %cst_0, %cst {axis = 2 : i32} : (tensor<1x1x2x1xf32>, tensor<1x1x2x1xf32>) -> tensor<1x1x4x1xf32>
    %1 = tosa.const_shape  {values = dense<[0, 0, 1, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %2 = tosa.const_shape  {values = dense<[1, 1, -1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %3 = tosa.slice %0, %1, %2 : (tensor<1x1x4x1xf32>, !tosa.shape<4>, !tosa.shape<4>) -> tensor<1x1x3x1xf32>
    return %3 : tensor<1x1x3x1xf32>
  }
}
