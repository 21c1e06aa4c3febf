// FORMAT: 1
// A memref.cast before a return is folded into the function's type, but its call keeps the
// old type. The program has no tensor.
// EXPECT: known-fault
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// KIND: invalid-ir
// PASS: one-shot-bufferize
// REASON: 'func.call' op result type mismatch at index 0
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: 'func.call' op result type mismatch at index 0
module {
  func.func private @f1(%arg0: memref<1x3x1xi64>) -> memref<*xi64> {
    %cast = memref.cast %arg0 : memref<1x3x1xi64> to memref<*xi64>
    return %cast : memref<*xi64>
  }
  func.func @main(%arg0: memref<1x3x1xi64>) {
    %0 = call @f1(%arg0) : (memref<1x3x1xi64>) -> memref<*xi64>
    return
  }
}
