// FORMAT: 1
// A loop writes a buffer with an affine store and also touches it with a plain load. If the
// switch to a local buffer is refused, the copy back from that buffer must not be left in.
// PIPELINE: affine-data-copy-generate{generate-dma=false fast-mem-space=0}
// EXPECT: known-fault
// KIND: wrong-result
// PASS: affine-data-copy-generate
// RESULT: 86
func.func private @fill(%buf: memref<6xi64>, %at: index) {
  %k = arith.constant 40 : i64
  affine.for %i = 0 to 4 {
    %old = memref.load %buf[%at] : memref<6xi64>
    %new = arith.addi %old, %k : i64
    affine.store %new, %buf[%i] : memref<6xi64>
  }
  return
}
memref.global "private" @data : memref<6xi64> = dense<[1, 2, 3, 4, 5, 46]>
func.func @main() -> i64 {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %g = memref.get_global @data : memref<6xi64>
  call @fill(%g, %c5) : (memref<6xi64>, index) -> ()
  %r = memref.load %g[%c3] : memref<6xi64>
  return %r : i64
}
