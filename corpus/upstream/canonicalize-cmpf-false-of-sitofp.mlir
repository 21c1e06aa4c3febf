// FORMAT: 1
// Crash (SIGSEGV): arith.cmpf with the predicate false compares a converted integer with a
// constant.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in mlir::Operation::create
// DETAILS: in mlir::Operation::create
// DETAILS: in mlir::OpBuilder::create
// DETAILS: in mlir::arith::ConstantIntOp::create
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func private @f1(%arg0: i64) -> i1 {
    %0 = arith.sitofp %arg0 : i64 to f32
    %cst = arith.constant 0.000000e+00 : f32
    %1 = arith.cmpf false, %0, %cst : f32
    return %1 : i1
  }
}
