// FORMAT: 1
// The sizes of an expand_shape are made static, and a dynamic one takes the constant of another.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: wrong-result
// WHY: differs
// PATTERN: ConvertToStaticExpandShape
// PASS: canonicalize
// REASON: @main: result 0 differs
// ENTRY: main
// INPUTS: [dense<[-1.29289424, -0.89774698, -0.975736558]> : tensor<3xf32>, 0.0190115348 : f32]
// EXPECTED: [[-1.2928942, -0.897747, -0.97573656, 0.019011535, 0.019011535]]
// ACTUAL: poison
module {
  func.func @main(%arg0: tensor<3xf32>, %arg1: f32) -> tensor<1x?xf32> {
    %c0 = arith.constant 0 : index
    %padded = tensor.pad %arg0 low[%c0] high[2] {
    ^bb0(%arg2: index):
      tensor.yield %arg1 : f32
    } : tensor<3xf32> to tensor<?xf32>
    %c5 = arith.constant 5 : index
    %c1 = arith.constant 1 : index
    %expanded = tensor.expand_shape %padded [[0, 1]] output_shape [%c1, %c5] : tensor<?xf32> into tensor<1x?xf32>
    return %expanded : tensor<1x?xf32>
  }
}
