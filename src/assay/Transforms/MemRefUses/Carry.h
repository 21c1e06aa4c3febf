// Whether a buffer takes a value from one iteration of a loop to the next.

#ifndef ASSAY_TRANSFORMS_MEMREFUSES_CARRY_H
#define ASSAY_TRANSFORMS_MEMREFUSES_CARRY_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseMap.h"

namespace assay::memrefs {

/// The position of each op in a post-order walk.
using PostOrder = llvm::DenseMap<mlir::Operation *, unsigned>;

/// A use in `loop` that may read an element which its own iteration has not
/// written, or null. `buffer` is an allocation with the identity layout, and
/// all its accesses and copies are in the loop.
mlir::Operation *findCarriedRead(mlir::Value buffer, mlir::Operation *loop,
                                 const PostOrder &order);

} // namespace assay::memrefs

#endif // ASSAY_TRANSFORMS_MEMREFUSES_CARRY_H
