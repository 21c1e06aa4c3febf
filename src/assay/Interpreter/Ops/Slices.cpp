// Shapes and rectangles, for `tensor` and `memref` alike.

#include "assay/Interpreter/Ops/Ops.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace assay {

Slice::Slice(Operation *op, Frame &frame) {
  auto mixed = cast<OffsetSizeAndStrideOpInterface>(op);
  offsets = frame.integers(mixed.getMixedOffsets());
  sizes = frame.integers(mixed.getMixedSizes());
  strides = frame.integers(mixed.getMixedStrides());
}

bool Slice::fits(ArrayRef<int64_t> shape) const {
  for (auto [offset, size, stride, bound] :
       llvm::zip(offsets, sizes, strides, shape)) {
    if (size < 0 || offset < 0 || offset > bound)
      return false;
    int64_t last = 0;
    if (size > 0 &&
        (offset == bound || llvm::MulOverflow(size - 1, stride, last) ||
         llvm::AddOverflow(last, offset, last) || last < 0 || last >= bound))
      return false;
  }
  return true;
}

void Slice::forEachPosition(ArrayRef<int64_t> shape,
                            function_ref<void(int64_t)> visit) const {
  forEachIndex(sizes, [&](ArrayRef<int64_t> indices) {
    int64_t position = 0;
    for (size_t dim = 0; dim < shape.size(); ++dim)
      position =
          position * shape[dim] + offsets[dim] + indices[dim] * strides[dim];
    visit(position);
    return true;
  });
}

/// Whether `kept` is `sizes`, less some that are 1.
static bool dropsOnlyUnits(ArrayRef<int64_t> sizes, ArrayRef<int64_t> kept) {
  for (int64_t size : sizes) {
    if (!kept.empty() && kept.front() == size)
      kept = kept.drop_front();
    else if (size != 1)
      return false;
  }
  return kept.empty();
}

bool Slice::insert(const Aggregate &source, Datum &target) const {
  if (!fits(target.aggregate().shape) || !dropsOnlyUnits(sizes, source.shape))
    return false;
  Aggregate &into = target.ownAggregate();
  auto next = source.elements.begin();
  forEachPosition(into.shape,
                  [&](int64_t position) { into.elements[position] = *next++; });
  return true;
}

bool hasShape(Type type, ArrayRef<int64_t> shape) {
  auto shaped = cast<ShapedType>(type);
  return !shaped.hasRank() ||
         llvm::equal(shape, shaped.getShape(), [](int64_t size, int64_t given) {
           return ShapedType::isDynamic(given) || size == given;
         });
}

} // namespace assay
