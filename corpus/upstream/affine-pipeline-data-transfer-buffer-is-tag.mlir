// FORMAT: 1
// One memref is both the destination and the tag of a DMA, in different elements. An op that
// names the old memref twice must be rewritten in both places or refused with the IR untouched.
// The pass crashes on some runs and miscompiles on the others, so no kind is expected.
// PIPELINE: affine-pipeline-data-transfer
// EXPECT: known-fault
// PASS: affine-pipeline-data-transfer
// RESULT: 42
memref.global "private" constant @data : memref<6xi32> = dense<[1, 2, 4, 8, 16, 32]>
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %zero = arith.constant 0 : i32
  %src = memref.get_global @data : memref<6xi32>
  %sum = memref.alloca() : memref<i32>
  affine.store %zero, %sum[] : memref<i32>
  %stage = memref.alloc() : memref<3xi32, 1>
  affine.for %i = 0 to 3 {
    affine.dma_start %src[%i * 2], %stage[0], %stage[2], %c2 : memref<6xi32>, memref<3xi32, 1>, memref<3xi32, 1>
    affine.dma_wait %stage[2], %c2 : memref<3xi32, 1>
    %v = affine.load %stage[1] : memref<3xi32, 1>
    %s = affine.load %sum[] : memref<i32>
    %t = arith.addi %s, %v : i32
    affine.store %t, %sum[] : memref<i32>
  }
  memref.dealloc %stage : memref<3xi32, 1>
  %x = affine.load %sum[] : memref<i32>
  %r = arith.extsi %x : i32 to i64
  return %r : i64
}
