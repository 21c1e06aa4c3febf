// FORMAT: 1
// llvm.atomicrmw takes no integer of more than 64 bits.
// PIPELINE: assay-lower-to-llvm
// EXPECT: declined
func.func @bump(%m: memref<i128>, %x: i128) -> i128 {
  %old = memref.atomic_rmw addi %x, %m[] : (i128, memref<i128>) -> i128
  return %old : i128
}
