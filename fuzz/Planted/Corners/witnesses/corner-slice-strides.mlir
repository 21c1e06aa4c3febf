// In @corner the two slices differ only in their strides.
// PIPELINE: planted-corner-slice-strides
func.func @ordinary(%part: tensor<2xi32>, %whole: tensor<6xi32>) -> tensor<2xi32> {
  %t = tensor.insert_slice %part into %whole[1] [2] [2] : tensor<2xi32> into tensor<6xi32>
  %r = tensor.extract_slice %t[1] [2] [2] : tensor<6xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @corner(%part: tensor<2xi32>, %whole: tensor<6xi32>) -> tensor<2xi32> {
  %t = tensor.insert_slice %part into %whole[1] [2] [2] : tensor<2xi32> into tensor<6xi32>
  %r = tensor.extract_slice %t[1] [2] [1] : tensor<6xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}
