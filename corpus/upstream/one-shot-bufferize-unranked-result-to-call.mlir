// FORMAT: 1
// Crash (SIGSEGV): an unranked tensor that a callee casts from a ranked one is passed on to
// another call.
// EXPECT: known-fault
// PIPELINE: one-shot-bufferize{bufferize-function-boundaries}
// KIND: crash
// PASS: one-shot-bufferize
// REASON: SIGSEGV
// DETAILS: in mlir::MemRefType::getElementType
// DETAILS: in mlir::bufferization::castOrReallocMemRefValue
// DETAILS: in mlir::bufferization::bufferizeOp
// DETAILS: in mlir::bufferization::bufferizeModuleOp
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func private @f2(tensor<*xf32>)
  func.func @main() {
    %0 = call @f1() : () -> tensor<*xf32>
    call @f2(%0) : (tensor<*xf32>) -> ()
    return
  }
  func.func private @f1() -> tensor<*xf32> {
    %c0 = arith.constant 0 : index
    %0 = tensor.empty(%c0) : tensor<?xf32>
    %cast = tensor.cast %0 : tensor<?xf32> to tensor<*xf32>
    return %cast : tensor<*xf32>
  }
}
