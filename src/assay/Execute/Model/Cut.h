// Cutting a few ops out of a model, with their real operands.

#ifndef ASSAY_EXECUTE_MODEL_CUT_H
#define ASSAY_EXECUTE_MODEL_CUT_H

#include "assay/Execute/Model/Capture.h"

namespace assay {

/// A function of its own, and the arrays that its ops had in the model.
struct Cut {
  mlir::OwningOpRef<mlir::ModuleOp> module;
  mlir::FunctionOpInterface function;
  Arrays inputs;
};

/// Cuts out `ops`, which are in one block and in its order. An array that
/// `capture` has becomes an argument, as does a large constant if it
/// `liftsConstants`. Whatever else they need is copied. Nothing if that fails.
std::optional<Cut> cutOut(llvm::ArrayRef<mlir::Operation *> ops,
                          const Capture &capture, bool liftsConstants,
                          const Facts &facts);

/// Looks for the fewest ops whose cut `fails`, from `start` outwards if that is
/// not null. `fails` is shown ever smaller cuts once it has said yes.
void searchCuts(const Capture &capture, mlir::Operation *start,
                const Facts &facts,
                llvm::function_ref<bool(const Cut &, bool isLast)> fails);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_CUT_H
