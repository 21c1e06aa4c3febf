// The ops in a `vector.mask`. Each heeds the mask by itself.

#ifndef ASSAY_TRANSFORMS_LOWERING_MASKS_H
#define ASSAY_TRANSFORMS_LOWERING_MASKS_H

#include "mlir/Dialect/Vector/IR/VectorOps.h"

namespace assay::lowering {

/// Null if `op` is in no `vector.mask`.
inline mlir::Value getEnclosingMask(mlir::Operation *op) {
  auto masking = llvm::dyn_cast<mlir::vector::MaskOp>(op->getParentOp());
  return masking ? masking.getMask() : mlir::Value();
}

} // namespace assay::lowering

#endif // ASSAY_TRANSFORMS_LOWERING_MASKS_H
