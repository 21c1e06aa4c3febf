// FORMAT: 1
// A memref.realloc whose result is only freed is erased with its dealloc, so nothing frees
// its source.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: leak
// PASS: canonicalize
// REASON: @f1: a buffer is no longer freed
// ENTRY: f1
// INPUTS: []
// DETAILS: 
// DETAILS:   allocated by memref.alloc in @f1 (<module>:14:14)
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: @f1: a buffer is no longer freed
module {
  func.func @f1() {
    %alloc = memref.alloc() : memref<1xi64>
    %c0_i64 = arith.constant 0 : i64
    %c0 = arith.constant 0 : index
    affine.store %c0_i64, %alloc[%c0] : memref<1xi64>
    %0 = memref.realloc %alloc : memref<1xi64> to memref<6xi64>
    memref.dealloc %0 : memref<6xi64>
    return
  }
}
