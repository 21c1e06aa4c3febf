// FORMAT: 1
// The wrapper can size a collapsed, a reshaped and a bitcast tensor.
// PIPELINE: assay-dps-wrap
// EXPECT: pass
// RESULT: 6
// RESULT: 3
// RESULT: 2
func.func private @shapes(%t: tensor<?x?xi32>) -> (tensor<?xi32>, tensor<?x?xi32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xi32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %shape = tensor.from_elements %columns, %rows : tensor<2xindex>
  %turned = tensor.reshape %t(%shape) : (tensor<?x?xi32>, tensor<2xindex>) -> tensor<?x?xi32>
  %floats = tensor.bitcast %t : tensor<?x?xi32> to tensor<?x?xf32>
  return %flat, %turned, %floats : tensor<?xi32>, tensor<?x?xi32>, tensor<?x?xf32>
}
func.func @main() -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %fixed = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %t = tensor.cast %fixed : tensor<2x3xi32> to tensor<?x?xi32>
  %r:3 = call @shapes(%t) : (tensor<?x?xi32>) -> (tensor<?xi32>, tensor<?x?xi32>, tensor<?x?xf32>)
  %a = tensor.dim %r#0, %c0 : tensor<?xi32>
  %b = tensor.dim %r#1, %c0 : tensor<?x?xi32>
  %c = tensor.dim %r#2, %c0 : tensor<?x?xf32>
  return %a, %b, %c : index, index, index
}
