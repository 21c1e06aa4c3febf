// WANT: finding
// A public constant changes its value.
memref.global constant @table : memref<2xi32> = dense<[1, 2]>
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
// -----
memref.global constant @table : memref<2xi32> = dense<[9, 9]>
func.func @f(%x: i32) -> i32 {
  return %x : i32
}
