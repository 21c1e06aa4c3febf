// Applies upstream's patterns from `scf` to `cf` in linear time.

#ifndef ASSAY_TRANSFORMS_LOWERING_CONTROLFLOW_H
#define ASSAY_TRANSFORMS_LOWERING_CONTROLFLOW_H

#include "mlir/IR/PatternMatch.h"

namespace assay::lowering {

/// Turns the `scf` ops in `functions` into branches. One that no pattern takes
/// is left as it is.
void flattenControlFlow(mlir::RewriterBase &rewriter,
                        llvm::ArrayRef<mlir::Operation *> functions);

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_CONTROLFLOW_H
