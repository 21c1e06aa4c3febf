// FORMAT: 1
// The vector is aligned only as its lanes are, however it comes to the load.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @either(%c: i1, %a: memref<4xi32>, %b: memref<4xi32>) -> vector<4xi32> {
  %x = vector.type_cast %a : memref<4xi32> to memref<vector<4xi32>>
  %y = vector.type_cast %b : memref<4xi32> to memref<vector<4xi32>>
  %m = arith.select %c, %x, %y : memref<vector<4xi32>>
  %v = memref.load %m[] : memref<vector<4xi32>>
  return %v : vector<4xi32>
}
