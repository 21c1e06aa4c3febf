// FORMAT: 1
// A loop that sums into one cell is spread over blocks, which then race.
// PIPELINE: convert-affine-for-to-gpu{gpu-block-dims=1 gpu-thread-dims=0}
// EXPECT: known-fault
// KIND: undefined-behavior
// PASS: convert-affine-for-to-gpu
func.func @f(%sum: memref<i64>) {
  affine.for %i = 0 to 8 {
    %x = arith.index_cast %i : index to i64
    %s = memref.load %sum[] : memref<i64>
    %t = arith.addi %s, %x : i64
    memref.store %t, %sum[] : memref<i64>
  }
  return
}
