// A `restrict` tensor may become its buffer, which bufferization does not watch.
// WANT: inconclusive
func.func @f(%m: memref<i32>, %x: i32) -> i32 {
  %t = bufferization.to_tensor %m restrict : memref<i32> to tensor<i32>
  memref.store %x, %m[] : memref<i32>
  %v = tensor.extract %t[] : tensor<i32>
  return %v : i32
}
// -----
func.func @f(%m: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %m[] : memref<i32>
  return %x : i32
}
