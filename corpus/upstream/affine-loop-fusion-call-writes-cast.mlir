// FORMAT: 1
// Loops are fused across a call of an external function that gets a cast of the buffer between them.
// PIPELINE: affine-loop-fusion
// EXPECT: known-fault
// KIND: wrong-result
// PASS: affine-loop-fusion
func.func private @update(memref<?xi64>)
func.func @f(%t: memref<4xi64>, %out: memref<4xi64>, %x: i64) {
  %any = memref.cast %t : memref<4xi64> to memref<?xi64>
  affine.for %i = 0 to 4 {
    affine.store %x, %t[%i] : memref<4xi64>
  }
  func.call @update(%any) : (memref<?xi64>) -> ()
  affine.for %i = 0 to 4 {
    %v = affine.load %t[%i] : memref<4xi64>
    affine.store %v, %out[%i] : memref<4xi64>
  }
  return
}
