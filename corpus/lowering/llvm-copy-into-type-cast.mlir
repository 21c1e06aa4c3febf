// FORMAT: 1
// A copy too may reach a vector that is aligned only as its lanes are.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @fill(%lanes: memref<4xi32>, %from: memref<vector<4xi32>>) {
  %whole = vector.type_cast %lanes : memref<4xi32> to memref<vector<4xi32>>
  memref.copy %from, %whole : memref<vector<4xi32>> to memref<vector<4xi32>>
  return
}
