// Turning a finding's module into a program that needs no checker to call it.

#ifndef ASSAY_EXPORT_CLOSE_H
#define ASSAY_EXPORT_CLOSE_H

#include "assay/Check/Outcome.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace assay {

class Semantics;

/// Adds a `main`, without arguments or results, that calls `outcome.entry` on
/// `outcome.inputs` and prints its results, its argument buffers and the public
/// globals. An old `main` is renamed. Each external function gets a body that
/// prints its arguments, and answers its first `answers` calls as the check
/// does. After an error, which says what is in the way, `module` is of no use.
llvm::Error closeModule(const Semantics &semantics, mlir::ModuleOp module,
                        const Outcome &outcome, unsigned answers);

} // namespace assay

#endif // ASSAY_EXPORT_CLOSE_H
