// FORMAT: 1
// The store counts on an alignment that a caller's own buffer need not have.
// PIPELINE: assay-dps-wrap{memrefs=true}
func.func @make(%x: f32) -> memref<f32> {
  %m = memref.alloc() {alignment = 64} : memref<f32>
  memref.store %x, %m[] {alignment = 64} : memref<f32>
  return %m : memref<f32>
}
