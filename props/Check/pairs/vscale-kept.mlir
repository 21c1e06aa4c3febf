// These agree at any vscale. At 4, the load outgrows its buffer on both sides.
// WANT: pass
func.func @f(%m: memref<8xi8>) -> vector<[4]xi8> {
  %c0 = arith.constant 0 : index
  %r = vector.load %m[%c0] : memref<8xi8>, vector<[4]xi8>
  return %r : vector<[4]xi8>
}
// -----
func.func @f(%m: memref<8xi8>) -> vector<[4]xi8> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %vscale = vector.vscale
  %count = arith.muli %c4, %vscale : index
  %all = vector.create_mask %count : vector<[4]xi1>
  %zero = arith.constant dense<0> : vector<[4]xi8>
  %r = vector.maskedload %m[%c0], %all, %zero : memref<8xi8>, vector<[4]xi1>, vector<[4]xi8> into vector<[4]xi8>
  return %r : vector<[4]xi8>
}
