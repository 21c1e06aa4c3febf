// WANT: finding
// The second module accesses aliasing distinct objects, which is undefined.
func.func @f(%m: memref<i32>, %x: i32) -> i32 {
  memref.store %x, %m[] : memref<i32>
  %v = memref.load %m[] : memref<i32>
  return %v : i32
}
// -----
func.func @f(%m: memref<i32>, %x: i32) -> i32 {
  %a, %b = memref.distinct_objects %m, %m : memref<i32>, memref<i32>
  memref.store %x, %a[] : memref<i32>
  %v = memref.load %b[] : memref<i32>
  return %v : i32
}
