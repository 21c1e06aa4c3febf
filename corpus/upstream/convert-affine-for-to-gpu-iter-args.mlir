// FORMAT: 1
// The loop has iter_args.
// EXPECT: known-fault
// PIPELINE: convert-affine-for-to-gpu{gpu-thread-dims=0}
// KIND: crash
// WHY: crashed
// PASS: convert-affine-for-to-gpu
// REASON: SIGSEGV
// DETAILS: in mlir::Type::getContext
// DETAILS: in mlir::Type::print
// DETAILS: in mlir::DiagnosticArgument::print
// DETAILS: in mlir::Diagnostic::str[abi:cxx11]
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: i32) -> i32 {
    %0 = affine.for %arg1 = 0 to 0 iter_args(%arg2 = %arg0) -> (i32) {
      affine.yield %arg2 : i32
    }
    return %0 : i32
  }
}
