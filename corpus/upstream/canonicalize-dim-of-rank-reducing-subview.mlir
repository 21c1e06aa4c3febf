// FORMAT: 1
// Crash: memref.dim is folded through a rank-reducing subview with dynamic steps, whose
// dropped dimensions cannot be worked out.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// PASS: canonicalize
// REASON: SIGABRT: LLVM ERROR: out of memory
// DETAILS: in llvm::report_bad_alloc_error
// DETAILS: in mlir::memref::SubViewOp::getDroppedDims
// DETAILS: in mlir::memref::DimOp::fold
// DETAILS: in mlir::Operation::fold
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGABRT: LLVM ERROR: out of memory
module {
  func.func private @f1(%arg0: memref<?x2x1xi64>, %arg1: index) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %subview = memref.subview %arg0[0, %c0, %c0] [%arg1, 1, %c1] [1, %arg1, %c1] : memref<?x2x1xi64> to memref<?x?xi64, strided<[2, ?], offset: ?>>
    %dim = memref.dim %subview, %c0 : memref<?x?xi64, strided<[2, ?], offset: ?>>
    %0 = arith.remui %arg1, %dim : index
    return
  }
}
