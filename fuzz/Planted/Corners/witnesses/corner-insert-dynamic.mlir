// In @corner the part has the type of the whole, but is shorter.
// PIPELINE: planted-corner-insert-dynamic
func.func @ordinary(%part: tensor<2xi32>, %whole: tensor<2xi32>) -> tensor<2xi32> {
  %r = tensor.insert_slice %part into %whole[0] [2] [1] : tensor<2xi32> into tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @corner(%x: i32, %y: i32) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %part = tensor.splat %x[%c2] : tensor<?xi32>
  %whole = tensor.splat %y[%c3] : tensor<?xi32>
  %r = tensor.insert_slice %part into %whole[0] [%c2] [1] : tensor<?xi32> into tensor<?xi32>
  return %r : tensor<?xi32>
}
