// WANT: finding
// @w is defined elsewhere, so add to mul is a finding.
memref.global "private" constant @w : memref<4xi32>
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @w : memref<4xi32>
  %v = memref.load %g[%c0] : memref<4xi32>
  %r = arith.addi %v, %x : i32
  return %r : i32
}
// -----
memref.global "private" constant @w : memref<4xi32>
func.func @f(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %g = memref.get_global @w : memref<4xi32>
  %v = memref.load %g[%c0] : memref<4xi32>
  %r = arith.muli %v, %x : i32
  return %r : i32
}
