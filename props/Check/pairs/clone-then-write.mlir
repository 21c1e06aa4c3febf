// A clone may be an alias, so nothing can be said of a write that follows one.
// WANT: inconclusive
func.func @f(%m: memref<i32>, %x: i32) -> i32 {
  %c = bufferization.clone %m : memref<i32> to memref<i32>
  memref.store %x, %c[] : memref<i32>
  %v = memref.load %m[] : memref<i32>
  memref.dealloc %c : memref<i32>
  return %v : i32
}
// -----
func.func @f(%m: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %m[] : memref<i32>
  return %x : i32
}
