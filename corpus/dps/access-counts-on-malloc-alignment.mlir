// FORMAT: 1
// The allocator aligns a buffer that asks for nothing, but a caller that brings its own need not.
// PIPELINE: assay-dps-wrap{memrefs=true}
// EXPECT: pass
func.func @one() -> memref<i32> {
  %m = memref.alloc() : memref<i32>
  %x = arith.constant 1 : i32
  memref.store %x, %m[] {alignment = 8} : memref<i32>
  return %m : memref<i32>
}
