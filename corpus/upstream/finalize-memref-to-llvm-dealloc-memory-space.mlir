// FORMAT: 1
// A heap buffer in a non-default memory space is freed. The pointer has to be cast back to
// the default address space before it is handed to free.
// PIPELINE: finalize-memref-to-llvm
// EXPECT: known-fault
// KIND: invalid-ir
// PASS: finalize-memref-to-llvm
// REASON: 'llvm.call' op operand type mismatch for operand 0: '!llvm.ptr<1>' != '!llvm.ptr'
// RESULT: 64
func.func @main() -> i64 {
  %k = arith.constant 64 : i64
  %buf = memref.alloc() : memref<i64, 1>
  memref.store %k, %buf[] : memref<i64, 1>
  %r = memref.load %buf[] : memref<i64, 1>
  memref.dealloc %buf : memref<i64, 1>
  return %r : i64
}
