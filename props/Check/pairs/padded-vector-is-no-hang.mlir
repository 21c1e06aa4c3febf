// A mask of 360,000 lanes takes far more fuel than the one store, and ends.
// WANT: pass
func.func @f(%m: memref<1x1xi32>) {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  memref.store %one, %m[%c0, %c0] : memref<1x1xi32>
  return
}
// -----
func.func @f(%m: memref<1x1xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1> : vector<600x600xi32>
  %mask = vector.create_mask %c1, %c1 : vector<600x600xi1>
  vector.transfer_write %ones, %m[%c0, %c0], %mask : vector<600x600xi32>, memref<1x1xi32>
  return
}
