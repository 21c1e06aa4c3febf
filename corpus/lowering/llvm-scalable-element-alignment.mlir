// FORMAT: 1
// LLVM aligns a scalable vector by its least size, whatever vscale is.
// PIPELINE: assay-lower-to-llvm
// EXPECT: pass
func.func @keep(%v: vector<[3]xi32>) -> vector<[3]xi32> {
  %m = memref.alloc() : memref<vector<[3]xi32>>
  memref.store %v, %m[] : memref<vector<[3]xi32>>
  %r = memref.load %m[] : memref<vector<[3]xi32>>
  memref.dealloc %m : memref<vector<[3]xi32>>
  return %r : vector<[3]xi32>
}
