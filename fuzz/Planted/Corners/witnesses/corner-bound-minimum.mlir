// The second limit of the upper bound can be the lesser.
// PIPELINE: planted-corner-bound-minimum
func.func @corner(%m: memref<4x6xi32>, %x: i32) {
  affine.for %i = 0 to 4 {
    affine.for %j = 2 to min affine_map<(i) -> (6, i + 4)>(%i) {
      affine.store %x, %m[%i, %j] : memref<4x6xi32>
    }
  }
  return
}
