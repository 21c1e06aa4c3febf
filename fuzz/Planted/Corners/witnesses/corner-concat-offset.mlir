// There are more than two parts.
// PIPELINE: planted-corner-concat-offset
func.func @corner(%a: tensor<2xi32>, %b: tensor<?xi32>, %c: tensor<3xi32>) -> tensor<?xi32> {
  %r = tensor.concat dim(0) %a, %b, %c : (tensor<2xi32>, tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}
