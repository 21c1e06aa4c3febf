// FORMAT: 1
// The fold of tensor.from_elements takes poison for a number.
// EXPECT: known-fault
// PIPELINE: canonicalize
// KIND: crash
// WHY: crashed
// PATTERN: folding
// PASS: canonicalize
// REASON: SIGSEGV
// DETAILS: in mlir::DenseElementsAttr::get
// DETAILS: in mlir::tensor::FromElementsOp::fold
// DETAILS: in libMLIR.so.22.1+0x58e7a3e
// DETAILS: in libMLIR.so.22.1+0x58e71e0
// DETAILS: in mlir::Operation::fold
// DETAILS: in libMLIR.so.22.1+0x641a14d
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main() -> tensor<8xf32> {
    %cst = arith.constant 0.000000e+00 : f32
    %0 = ub.poison : f32
    %from_elements = tensor.from_elements %cst, %cst, %0, %cst, %0, %0, %0, %0 : tensor<8xf32>
    return %from_elements : tensor<8xf32>
  }
}
