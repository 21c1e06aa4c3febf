// Monte Carlo arithmetic for compiled code.

#ifndef ASSAY_EXECUTE_MODEL_PERTURB_H
#define ASSAY_EXECUTE_MODEL_PERTURB_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Marks the ops whose rounding `module` fixes, in a way that outlasts
/// lowering: plain arithmetic on `f32` and wider, outside any reduction.
void markFixedRoundings(mlir::ModuleOp module);

/// Makes each other op that rounds, in a module of the `llvm` dialect, move its
/// result up or down. Which way depends on the result and on `*seed`, which is
/// read at run time. With a seed of 0 all move away from zero.
void perturbOpenRoundings(mlir::ModuleOp module, const uint64_t *seed);

/// A pointer to the host's memory, for code that runs in this process.
mlir::Value makeHostPointer(mlir::OpBuilder &builder, mlir::Location location,
                            mlir::Type type, const void *address);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_PERTURB_H
