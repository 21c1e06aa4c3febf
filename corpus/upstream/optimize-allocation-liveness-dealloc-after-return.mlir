// FORMAT: 1
// A buffer is passed to a call whose scalar result is returned, and its dealloc moves after
// the return.
// EXPECT: known-fault
// RESULT: 1
// PIPELINE: optimize-allocation-liveness
// KIND: invalid-ir
// PASS: optimize-allocation-liveness
// REASON: 'func.return' op must be the last operation in the parent block
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.return' op must be the last operation in the parent block
module {
  func.func @main() -> i64 {
    %alloc = memref.alloc() : memref<1x1xi64>
    %0 = call @f1(%alloc) : (memref<1x1xi64>) -> i64
    memref.dealloc %alloc : memref<1x1xi64>
    return %0 : i64
  }
  func.func private @f1(memref<1x1xi64>) -> i64
}
