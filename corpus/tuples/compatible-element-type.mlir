// FORMAT: 1
// The get gives a type that is only compatible with its element, as StableHLO allows.
// PIPELINE: assay-flatten-tuples
func.func @f(%t: tuple<tensor<4xf32>>) -> tensor<?xf32> {
  %b = stablehlo.get_tuple_element %t[0] : (tuple<tensor<4xf32>>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}
