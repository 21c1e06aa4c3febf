// FORMAT: 1
// An llvm.alloca holds a scalable vector.
// EXPECT: known-fault
// PIPELINE: mem2reg
// KIND: crash
// WHY: crashed LLVM Cannot implicitly convert a scalable size t
// PASS: mem2reg
// REASON: SIGABRT: LLVM ERROR: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`
// DETAILS: in llvm::report_fatal_error
// DETAILS: in mlir::LLVM::StoreOp::getStored
// DETAILS: in mlir::tryToPromoteMemorySlots
// DETAILS: in mlir::detail::OpToOpPassAdaptor::run
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGABRT: LLVM ERROR: Cannot implicitly convert a scalable size to a fixed-width size in `TypeSize::operator ScalarTy()`
module {
  func.func @main() {
    %true = arith.constant true
    %0 = llvm.alloca %true x vector<[1]xi32> : (i1) -> !llvm.ptr
    %cst = arith.constant dense<0> : vector<[1]xi32>
    llvm.store %cst, %0 : vector<[1]xi32>, !llvm.ptr
    return
  }
}
