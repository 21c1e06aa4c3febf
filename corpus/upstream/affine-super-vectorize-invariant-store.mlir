// FORMAT: 1
// A store whose index does not vary becomes a vector.transfer_write with a broadcast
// dimension.
// EXPECT: known-fault
// PIPELINE: affine-super-vectorize{virtual-vector-size=4}
// KIND: invalid-ir
// PASS: affine-super-vectorize
// REASON: 'vector.transfer_write' op should not have broadcast dimensions
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'vector.transfer_write' op should not have broadcast dimensions
module {
  func.func @main(%arg0: memref<4xi64>) {
    %c0 = arith.constant 0 : index
    affine.for %arg1 = 0 to 1 {
      %c0_i64 = arith.constant 0 : i64
      affine.store %c0_i64, %arg0[%c0] : memref<4xi64>
    }
    return
  }
}
