// Where each transform has to fire. These restate the plain cases of its page,
// and say nothing of any other.

#ifndef ASSAY_TARGETS_FIRING_H
#define ASSAY_TARGETS_FIRING_H

#include "assay/Targets/Invariants.h"
#include "mlir/IR/Dominance.h"

namespace assay::firing {

/// Little is promised of an op that is not.
inline bool isReachable(mlir::Operation *op, mlir::DominanceInfo &dominance) {
  for (; op->getBlock(); op = op->getParentOp())
    if (!op->getBlock()->isEntryBlock() &&
        !dominance.isReachableFromEntry(op->getBlock()))
      return false;
  return true;
}

/// Whether Dps must make an out-parameter of a result of a plain function.
bool mustBeOutParameter(mlir::FunctionOpInterface function, unsigned result,
                        bool memrefs);

/// Whether the core must then compute that result in the out-parameter itself.
bool mustBeInPlace(mlir::FunctionOpInterface function, unsigned result);

/// Whether `op` is a division that may trap.
bool dividesByVariable(mlir::Operation *op);

/// Whether each of the three passes of MemRefUses must change `allocation`.
bool mustBeNormalized(mlir::Operation *allocation, bool changesPublic);
bool mustBeRemapped(mlir::Operation *allocation);
bool mustBeDoubled(mlir::Operation *allocation);

/// Whether `module` holds nothing for which the lowering may decline.
bool mustBeLowered(mlir::ModuleOp module);

/// Whether the lowering, with its default options, must take `op` without the
/// help of upstream's patterns.
bool mustBeDirect(mlir::Operation *op);

} // namespace assay::firing

#endif // ASSAY_TARGETS_FIRING_H
