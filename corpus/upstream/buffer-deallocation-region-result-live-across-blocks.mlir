// FORMAT: 1
// Crash (SIGSEGV): the result of an op with regions is used in a later block.
// EXPECT: known-fault
// PIPELINE: buffer-deallocation-pipeline
// KIND: crash
// PASS: buffer-deallocation-pipeline
// REASON: SIGSEGV
// DETAILS: in mlir::bufferization::DeallocationState::getMemrefsToRetain
// DETAILS: in mlir::WalkResult mlir::detail::walk<mlir::ForwardDominanceIterator<false>>
// DETAILS: in mlir::bufferization::deallocateBuffersOwnershipBased
// DETAILS: in mlir::WalkResult mlir::detail::walk<mlir::ForwardIterator>
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func private @f1(%arg0: i64, %arg1: i1) -> i32 {
    %0 = scf.if %arg1 -> (i32) {
      %c0_i32 = arith.constant 0 : i32
      scf.yield %c0_i32 : i32
    } else {
      %1 = arith.trunci %arg0 : i64 to i32
      scf.yield %1 : i32
    }
    cf.cond_br %arg1, ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    return %0 : i32
  ^bb2:  // pred: ^bb0
    return %0 : i32
  }
}
