// Memory of a workgroup is never freed.
// WANT: pass
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
// -----
func.func @f(%x: i32) -> i32 {
  %m = memref.alloc() : memref<i32, #gpu.address_space<workgroup>>
  memref.store %x, %m[] : memref<i32, #gpu.address_space<workgroup>>
  %v = memref.load %m[] : memref<i32, #gpu.address_space<workgroup>>
  return %v : i32
}
