// Changing the type of a memref in place: the step that the three transforms
// share. Beyond accesses, it keeps sizes, ranks and copies meaning the same.

#ifndef ASSAY_TRANSFORMS_MEMREFUSES_RELAYOUT_H
#define ASSAY_TRANSFORMS_MEMREFUSES_RELAYOUT_H

#include "assay/Transforms/MemRefUses/Access.h"

namespace assay::memrefs {

struct Relayout {
  mlir::MemRefType type;
  /// As in `Box`.
  llvm::SmallVector<mlir::AffineExpr> dynamicSizes;
  IndexRemap remap;
};

/// The move of each element `i` of `type` to `map(i)` in the bounding box.
/// `keepsMemoryOrder` is set if the map is the type's own layout.
std::optional<Relayout> planRelayout(mlir::MemRefType type,
                                     mlir::AffineMap map);

/// Whether `op` is a `memref.alloc` or `memref.alloca`. It may be null.
bool isAllocation(mlir::Operation *op);

/// Checks that `relayout` can take care of this use of a memref.
std::optional<Refusal> checkRelayout(mlir::OpOperand &use,
                                     const Relayout &relayout);

/// Checks every use of a memref that must not flow anywhere.
std::optional<Refusal> checkRelayout(mlir::Value memref,
                                     const Relayout &relayout);

/// Changes the type of `memref`, the uses that `checkRelayout` accepts and, if
/// it is an allocation, its sizes. Other uses are the caller's concern.
void applyRelayout(mlir::RewriterBase &rewriter, mlir::Value memref,
                   const Relayout &relayout);

} // namespace assay::memrefs

#endif // ASSAY_TRANSFORMS_MEMREFUSES_RELAYOUT_H
