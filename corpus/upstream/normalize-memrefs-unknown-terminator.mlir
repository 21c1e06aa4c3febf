// FORMAT: 1
// A function ends in an unregistered op.
// EXPECT: known-fault
// PIPELINE: normalize-memrefs
// KIND: crash
// PASS: normalize-memrefs
// REASON: SIGSEGV
// DETAILS: in mlir::Attribute::getContext
// DETAILS: in mlir::detail::OpToOpPassAdaptor::run
// DETAILS: in mlir::detail::OpToOpPassAdaptor::runPipeline
// DETAILS: in mlir::PassManager::run
// EXPECTED: valid IR that behaves as this does, or a diagnostic
// ACTUAL: SIGSEGV
module {
  func.func @f() {
    %0 = "my.index"() : () -> index
    "my.region"() ({
      "my.use"(%0) : (index) -> ()
    }) : () -> ()
  }
}
