// FORMAT: 1
// A row is inserted at a dynamic position.
// EXPECT: known-fault
// PIPELINE: convert-vector-to-llvm
// KIND: crash
// WHY: crashed
// PATTERN: VectorInsertOpConversion
// PASS: convert-vector-to-llvm
// REASON: SIGSEGV
// DETAILS: in mlir::IntegerAttr::getInt
// DETAILS: in mlir::vector::getAsIntegers
// DETAILS: in llvm::LogicalResult mlir::ConversionPattern::dispatchTo1To1<mlir::ConvertOpToLLVMPattern<mlir::vector::InsertOp, false>,...
// DETAILS: in mlir::ConversionPattern::matchAndRewrite
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @main(%arg0: index) -> vector<1x1xf32> {
    %cst = arith.constant dense<0.000000e+00> : vector<1xf32>
    %cst_0 = arith.constant dense<0x7FC00000> : vector<1x1xf32>
    %0 = vector.insert %cst, %cst_0 [%arg0] : vector<1xf32> into vector<1x1xf32>
    return %0 : vector<1x1xf32>
  }
}
