// In @corner the filled buffer is an input of the op that overwrites it.
// PIPELINE: planted-corner-fill-in-place
func.func @ordinary(%x: i32, %y: i32) -> memref<4xi32> {
  %b = memref.alloc() : memref<4xi32>
  linalg.fill ins(%x : i32) outs(%b : memref<4xi32>)
  linalg.fill ins(%y : i32) outs(%b : memref<4xi32>)
  return %b : memref<4xi32>
}

func.func @corner(%a: memref<4xi32>, %b: memref<4xi32>, %x: i32) {
  linalg.fill ins(%x : i32) outs(%b : memref<4xi32>)
  linalg.add ins(%a, %b : memref<4xi32>, memref<4xi32>) outs(%b : memref<4xi32>)
  return
}
