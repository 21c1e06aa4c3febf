// Shapes and rectangles, for tensors, vectors and memrefs alike.

#ifndef ASSAY_DIALECTS_COMMON_SLICES_H
#define ASSAY_DIALECTS_COMMON_SLICES_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

/// A rectangle of a tensor or memref, as `OffsetSizeAndStrideOpInterface` has.
struct Rectangle {
  Rectangle(mlir::Operation *op, Frame &frame);
  Rectangle(Shape offsets, Shape sizes, Shape strides)
      : offsets(std::move(offsets)), sizes(std::move(sizes)),
        strides(std::move(strides)) {}

  /// A dimension that takes nothing may start past the end.
  bool fits(llvm::ArrayRef<int64_t> shape) const;
  /// Visits the row-major position in `shape` of each element, in order.
  void forEachPosition(llvm::ArrayRef<int64_t> shape,
                       llvm::function_ref<void(int64_t)> visit) const;
  /// Writes `source` there. False if either does not fit.
  bool insert(const Aggregate &source, Datum &target) const;

  Shape offsets, sizes, strides;
};

/// The attributes that a rectangle is read from.
inline constexpr Attributes rectangleAttributes = {
    .modelled = "static_offsets static_sizes static_strides"};

/// Whether two views, with elements of these sizes, share a byte. Nothing if
/// the run ends.
std::optional<bool> overlap(Machine &machine, const View &lhs, uint64_t lhsSize,
                            const View &rhs, uint64_t rhsSize);

/// Whether `shape` agrees with the rank and static sizes of `type`.
bool hasShape(mlir::Type type, llvm::ArrayRef<int64_t> shape);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_SLICES_H
