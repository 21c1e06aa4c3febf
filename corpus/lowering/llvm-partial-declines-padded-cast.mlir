// FORMAT: 1
// If the cast stayed, the lowered load would read a row of eight lanes from one of six.
// PIPELINE: assay-lower-to-llvm{partial=true}
// EXPECT: declined
func.func @whole(%m: memref<1x6xf32>) -> vector<1x6xf32> {
  %cell = vector.type_cast %m : memref<1x6xf32> to memref<vector<1x6xf32>>
  %v = memref.load %cell[] : memref<vector<1x6xf32>>
  return %v : vector<1x6xf32>
}
