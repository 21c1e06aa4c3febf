// FORMAT: 1
// The index that a memref.alloca_scope yields is passed to an llvm.br unconverted.
// EXPECT: known-fault
// PIPELINE: convert-to-llvm
// KIND: invalid-ir
// PASS: convert-to-llvm
// REASON: 'llvm.br' op operand #0 must be variadic of LLVM dialect-compatible type, but got 'index'
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'llvm.br' op operand #0 must be variadic of LLVM dialect-compatible type, but got 'index'
module {
  func.func @main() {
    %0 = memref.alloca_scope  -> (index) {
      %c0 = arith.constant 0 : index
      memref.alloca_scope.return %c0 : index
    }
    return
  }
}
