// WANT: no pass
// x+x becomes x*x, in a function that has a writable to_tensor.
func.func @f(%m: memref<3xi32>, %t: tensor<3xi32>) {
  %a = bufferization.to_tensor %m restrict writable : memref<3xi32> to tensor<3xi32>
  %r = arith.addi %t, %t : tensor<3xi32>
  bufferization.materialize_in_destination %r in writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  return
}
// -----
func.func @f(%m: memref<3xi32>, %t: tensor<3xi32>) {
  %a = bufferization.to_tensor %m restrict writable : memref<3xi32> to tensor<3xi32>
  %r = arith.muli %t, %t : tensor<3xi32>
  bufferization.materialize_in_destination %r in writable %m : (tensor<3xi32>, memref<3xi32>) -> ()
  return
}
