// In @corner the guard holds at both ends of the loop, but not between.
// PIPELINE: planted-corner-guard-ends
func.func @ordinary(%m: memref<5xi32>, %x: i32) {
  affine.for %i = 0 to 5 {
    affine.if affine_set<(i) : (4 - i >= 0)>(%i) {
      affine.store %x, %m[%i] : memref<5xi32>
    }
  }
  return
}

func.func @corner(%m: memref<5xi32>, %x: i32) {
  affine.for %i = 0 to 5 {
    affine.if affine_set<(i) : (i mod 2 == 0)>(%i) {
      affine.store %x, %m[%i] : memref<5xi32>
    }
  }
  return
}
