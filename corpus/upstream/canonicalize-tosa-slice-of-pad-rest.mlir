// FORMAT: 1
// A slice of size -1 is merged with a pad, and then lies outside its input.
// EXPECT: known-fault
// RESULT: [[[0], [0], [0], [0], [0]]]
// PIPELINE: canonicalize
// KIND: undefined-behavior
// WHY: undefined tosa.slice
// PATTERN: PadSliceOptimization
// PASS: canonicalize
// REASON: @main: TOSA requires that a slice is within its input
// ENTRY: main
// INPUTS: []
// EXPECTED: [[[0], [0], [0], [0], [0]]]
// ACTUAL: TOSA requires that a slice is within its input
module {
  func.func @main() -> tensor<1x5x1xi32> {
    %cst = arith.constant dense<0> : tensor<2x2x1xi32>
    %cst_0 = arith.constant dense<0> : tensor<1xi32>
    %0 = tosa.const_shape  {values = dense<[0, 0, 1, 2, 0, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
    %1 = tosa.pad %cst, %0, %cst_0 : (tensor<2x2x1xi32>, !tosa.shape<6>, tensor<1xi32>) -> tensor<2x5x1xi32>
    %2 = tosa.const_shape  {values = dense<0> : tensor<3xindex>} : () -> !tosa.shape<3>
    %3 = tosa.const_shape  {values = dense<[1, -1, 1]> : tensor<3xindex>} : () -> !tosa.shape<3>
    %4 = tosa.slice %1, %2, %3 : (tensor<2x5x1xi32>, !tosa.shape<3>, !tosa.shape<3>) -> tensor<1x5x1xi32>
    return %4 : tensor<1x5x1xi32>
  }
}
