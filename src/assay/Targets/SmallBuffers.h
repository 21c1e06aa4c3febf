// Small buffers are decided by visiting each element, which is nothing like how
// MemRefUses decides.

#ifndef ASSAY_TARGETS_SMALLBUFFERS_H
#define ASSAY_TARGETS_SMALLBUFFERS_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"

namespace assay::firing {

using Point = llvm::SmallVector<int64_t>;

/// The most elements, and the largest index or trip count, that are visited.
inline constexpr int64_t visitLimit = 512;

mlir::MemRefType allocatedType(mlir::Operation *allocation);
bool isSmall(mlir::MemRefType type);

bool isElementStore(mlir::Operation *op);
bool isElementLoad(mlir::Operation *op);

/// Whether `use` loads, stores, copies, measures or frees its buffer.
bool isPlainUse(mlir::OpOperand &use);

/// Nothing unless each index of the image is from 0 to `visitLimit`.
std::optional<Point> imageOf(mlir::AffineMap map, llvm::ArrayRef<int64_t> dims);

} // namespace assay::firing

#endif // ASSAY_TARGETS_SMALLBUFFERS_H
