#ifndef ASSAY_SUPPORT_WALK_H
#define ASSAY_SUPPORT_WALK_H

#include "mlir/IR/Operation.h"

namespace assay {

/// The first op in post-order, `root` included, that passes `test`; or null.
inline mlir::Operation *
findOp(mlir::Operation *root,
       llvm::function_ref<bool(mlir::Operation *)> test) {
  mlir::Operation *found = nullptr;
  root->walk([&](mlir::Operation *op) {
    found = test(op) ? op : nullptr;
    return found ? mlir::WalkResult::interrupt() : mlir::WalkResult::advance();
  });
  return found;
}

} // namespace assay

#endif // ASSAY_SUPPORT_WALK_H
