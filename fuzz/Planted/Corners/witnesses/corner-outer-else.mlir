// In @corner nothing is stored if only the outer condition holds.
// PIPELINE: planted-corner-outer-else
func.func @ordinary(%outer: i1, %inner: i1, %m: memref<i32>, %x: i32, %y: i32) {
  scf.if %outer {
    scf.if %inner {
      memref.store %x, %m[] : memref<i32>
    }
  }
  return
}

func.func @corner(%outer: i1, %inner: i1, %m: memref<i32>, %x: i32, %y: i32) {
  scf.if %outer {
    scf.if %inner {
      memref.store %x, %m[] : memref<i32>
    }
  } else {
    memref.store %y, %m[] : memref<i32>
  }
  return
}
