// Scalable vectors. The interpreter gives each the size that its type spells
// out, so another `vscale` is had by rewriting the types.

#ifndef ASSAY_INTERPRETER_VECTORSCALE_H
#define ASSAY_INTERPRETER_VECTORSCALE_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Whether `vscale` can make a difference to `module`.
bool dependsOnVectorScale(mlir::ModuleOp module);

/// A copy of `module` that runs as it would with a `vscale` of `scale`. It is
/// only for the interpreter: sizes in attributes stay as they are, so it need
/// not verify.
mlir::OwningOpRef<mlir::ModuleOp> withVectorScale(mlir::ModuleOp module,
                                                  int64_t scale);

/// The `vscale` with which `op` runs.
int64_t vectorScaleAt(mlir::Operation *op);

/// Whether the vectors of `op` fit each other only with a `vscale` of 1, and it
/// runs with another. Many verifiers take `[4]` for `4`.
bool hasUnevenScaling(mlir::Operation *op);

} // namespace assay

#endif // ASSAY_INTERPRETER_VECTORSCALE_H
