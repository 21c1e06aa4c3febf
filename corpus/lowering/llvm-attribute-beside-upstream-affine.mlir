// FORMAT: 1
// The store has an attribute, in a function with an affine op that upstream lowers.
// PIPELINE: assay-lower-to-llvm
func.func @main(%m: memref<f32>, %x: f32) -> index {
  %c5 = arith.constant 5 : index
  affine.store %x, %m[] {demo.id = 1 : i32} : memref<f32>
  %r:2 = affine.delinearize_index %c5 into (4, 4) : index, index
  return %r#0 : index
}
