// The buffer is the caller's, and holds anything.
// PIPELINE: planted-rare-marked-store
func.func @rare(%m: memref<4xi32>, %i: index, %x: i32) {
  memref.store %x, %m[%i] : memref<4xi32>
  return
}
