// Facts about affine maps over the indices of a shape.

#ifndef ASSAY_TRANSFORMS_MEMREFUSES_INDEXMAPS_H
#define ASSAY_TRANSFORMS_MEMREFUSES_INDEXMAPS_H

#include "mlir/IR/AffineMap.h"

#include <optional>

namespace assay::memrefs {

/// Both ends are included.
struct Range {
  int64_t min;
  int64_t max;
};
/// Nothing where no bound is known.
using MaybeRange = std::optional<Range>;

inline MaybeRange pointRange(std::optional<int64_t> value) {
  return value ? MaybeRange({*value, *value}) : std::nullopt;
}

/// Encloses the values of `expr`, given those of its dimensions and then its
/// symbols. Exact on points.
MaybeRange getRange(mlir::AffineExpr expr, llvm::ArrayRef<MaybeRange> operands,
                    unsigned numDims);

/// A box from the origin that holds the image of a shape under a map.
struct Box {
  llvm::SmallVector<int64_t> shape;
  /// For each dynamic size, its value in terms of the old sizes, which are the
  /// expression's dimensions. May be negative where an old size is 0.
  llvm::SmallVector<mlir::AffineExpr> dynamicSizes;
  /// Whether it is known that no smaller box would do.
  bool tight = true;
};

/// Nothing if an index may be negative, or the box is too large to address.
/// The map must have no symbols.
std::optional<Box> getBoundingBox(mlir::AffineMap map,
                                  llvm::ArrayRef<int64_t> shape);

/// Whether the product of the static sizes can be addressed.
bool isAddressable(llvm::ArrayRef<int64_t> shape);

/// Whether distinct indices of `shape` provably have distinct images.
bool isOneToOne(mlir::AffineMap map, llvm::ArrayRef<int64_t> shape);

/// Whether a step along one of the last `count` dimensions is a step along the
/// matching one of the last `count` results, and along no other.
bool keepsTrailingDims(mlir::AffineMap map, unsigned count);

/// Whether the map shifts all row-major positions alike. Its results index the
/// trailing dimensions of `to`.
bool keepsRowMajorOrder(mlir::AffineMap map, llvm::ArrayRef<int64_t> from,
                        llvm::ArrayRef<int64_t> to);

} // namespace assay::memrefs

#endif // ASSAY_TRANSFORMS_MEMREFUSES_INDEXMAPS_H
