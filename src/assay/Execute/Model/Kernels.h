// What makes a stock lowering of a whole model quick to compile and to run.
// None of it changes a bit of any result.

#ifndef ASSAY_EXECUTE_MODEL_KERNELS_H
#define ASSAY_EXECUTE_MODEL_KERNELS_H

#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Decomposes the structured ops that no stock pass lowers.
void decomposeAggregates(mlir::ModuleOp module);

/// Makes a parallel loop over adjacent elements the innermost of each
/// contraction. LLVM can vectorize that, and each sum keeps its order.
void interchangeContractions(mlir::ModuleOp module);

/// Moves the loop nests of long functions into functions of their own, one for
/// all that are alike, and gives their names. The module has no tensors.
llvm::SmallVector<mlir::StringAttr> outlineKernels(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_KERNELS_H
