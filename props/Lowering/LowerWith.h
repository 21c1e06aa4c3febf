#ifndef ASSAY_PROPS_LOWERING_LOWERWITH_H
#define ASSAY_PROPS_LOWERING_LOWERWITH_H

#include "assay/Transforms/Lowering/LowerToLLVM.h"
#include "assay/Transforms/Lowering/Passes.h"
#include "mlir/IR/Verifier.h"
#include "props/Support/Testing.h"

namespace assay::test {

inline void loadLoweringDialects(mlir::MLIRContext &context) {
  mlir::DialectRegistry needed;
  createLowerToLLVMPass()->getDependentDialects(needed);
  for (llvm::StringRef name : needed.getDialectNames())
    context.getOrLoadDialect(name);
}

/// Lowers `module`, which must succeed.
inline LoweringStatistics lowerWith(mlir::ModuleOp module,
                                    const LoweringOptions &options) {
  loadLoweringDialects(*module.getContext());
  mlir::IRRewriter rewriter(module.getContext());
  mlir::FailureOr<LoweringStatistics> done =
      lowerToLLVM(rewriter, module, options);
  REQUIRE(mlir::succeeded(done));
  REQUIRE(mlir::succeeded(mlir::verify(module)));
  return *done;
}

/// What the lowering says, which must decline `module` and leave it as it is.
inline std::string refusalOf(mlir::ModuleOp module,
                             const LoweringOptions &options) {
  loadLoweringDialects(*module.getContext());
  std::string before = print(module), said;
  mlir::ScopedDiagnosticHandler listener(
      module.getContext(),
      [&](mlir::Diagnostic &diagnostic) { said += diagnostic.str(); });
  mlir::IRRewriter rewriter(module.getContext());
  CHECK(mlir::failed(lowerToLLVM(rewriter, module, options)));
  CHECK(print(module) == before);
  return said;
}

} // namespace assay::test

#endif // ASSAY_PROPS_LOWERING_LOWERWITH_H
