// FORMAT: 1
// A DMA loop runs zero times. Overlapping transfers with compute must not start a transfer
// or run the body outside the loop.
// PIPELINE: affine-pipeline-data-transfer
// EXPECT: known-fault
// KIND: wrong-result
// PASS: affine-pipeline-data-transfer
// RESULT: 1000
memref.global "private" constant @data : memref<8xi64> = dense<[1, 2, 4, 8, 16, 32, 64, 128]>
func.func @main() -> i64 {
  %c2 = arith.constant 2 : index
  %start = arith.constant 1000 : i64
  %src = memref.get_global @data : memref<8xi64>
  %sum = memref.alloca() : memref<i64>
  affine.store %start, %sum[] : memref<i64>
  %stage = memref.alloc() : memref<2xi64, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 0 {
    affine.dma_start %src[%i * 2], %stage[0], %tag[0], %c2 : memref<8xi64>, memref<2xi64, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c2 : memref<1xi32>
    %v = affine.load %stage[1] : memref<2xi64, 1>
    %s = affine.load %sum[] : memref<i64>
    %t = arith.addi %s, %v : i64
    affine.store %t, %sum[] : memref<i64>
  }
  memref.dealloc %tag : memref<1xi32>
  memref.dealloc %stage : memref<2xi64, 1>
  %r = affine.load %sum[] : memref<i64>
  return %r : i64
}
