// The two dimensions have different steps.
// PIPELINE: planted-corner-band-steps
func.func @corner(%m: memref<3x4xi32>, %x: i32) {
  affine.parallel (%i, %j) = (0, 0) to (3, 4) step (1, 2) {
    affine.store %x, %m[%i, %j] : memref<3x4xi32>
  }
  return
}
