// FORMAT: 1
// A start that is aligned to one byte says no more of a later row, or of a lane
// that is gathered.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @copy(%from: memref<2x4xi32>, %odd: memref<4xi24>) {
  %c0 = arith.constant 0 : index
  %rows = vector.load %from[%c0, %c0] {alignment = 1} : memref<2x4xi32>, vector<2x2xi32>
  vector.store %rows, %from[%c0, %c0] {alignment = 2} : memref<2x4xi32>, vector<2x2xi32>
  %lanes = vector.load %odd[%c0] {alignment = 1} : memref<4xi24>, vector<2xi24>
  vector.store %lanes, %odd[%c0] {alignment = 2} : memref<4xi24>, vector<2xi24>
  return
}
func.func @pack(%odd: memref<4xi24>, %mask: vector<2xi1>, %rest: vector<2xi24>) {
  %c0 = arith.constant 0 : index
  %lanes = vector.expandload %odd[%c0], %mask, %rest {alignment = 1} : memref<4xi24>, vector<2xi1>, vector<2xi24> into vector<2xi24>
  vector.compressstore %odd[%c0], %mask, %lanes {alignment = 2} : memref<4xi24>, vector<2xi1>, vector<2xi24>
  return
}
