// FORMAT: 1
// A buffer that is freed through a cast moves to the stack, and the dealloc stays.
// EXPECT: known-fault
// PIPELINE: promote-buffers-to-stack
// KIND: undefined-behavior
// PASS: promote-buffers-to-stack
// REASON: @f3: invalid free: not the start of a heap allocation
// ENTRY: f3
// INPUTS: []
// EXPECTED: a defined run
// ACTUAL: invalid free: not the start of a heap allocation
// DETAILS:   at memref.dealloc in @f3 (<module>:16:5)
// DETAILS:   allocated by memref.alloca in @f3 (<module>:14:14)
module {
  func.func @f3() {
    %alloc = memref.alloc() : memref<i64>
    %cast = memref.cast %alloc : memref<i64> to memref<*xi64>
    memref.dealloc %cast : memref<*xi64>
    return
  }
}
