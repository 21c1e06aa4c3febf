#include "assay/Dialects/Common/Slices.h"

#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace mlir;

namespace assay::dialects {

Rectangle::Rectangle(Operation *op, Frame &frame) {
  auto mixed = cast<OffsetSizeAndStrideOpInterface>(op);
  offsets = frame.integers(mixed.getMixedOffsets());
  sizes = frame.integers(mixed.getMixedSizes());
  strides = frame.integers(mixed.getMixedStrides());
}

bool Rectangle::fits(ArrayRef<int64_t> shape) const {
  for (auto [offset, size, stride, bound] :
       llvm::zip(offsets, sizes, strides, shape)) {
    if (size < 0 || offset < 0)
      return false;
    int64_t last = 0;
    if (size > 0 &&
        (offset >= bound || llvm::MulOverflow(size - 1, stride, last) ||
         llvm::AddOverflow(last, offset, last) || last < 0 || last >= bound))
      return false;
  }
  return true;
}

void Rectangle::forEachPosition(ArrayRef<int64_t> shape,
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

bool Rectangle::insert(const Aggregate &source, Datum &target) const {
  if (!fits(target.aggregate().shape) || !dropsOnlyUnits(sizes, source.shape))
    return false;
  Aggregate &into = target.ownAggregate();
  auto next = source.elements.begin();
  forEachPosition(into.shape,
                  [&](int64_t position) { into.elements[position] = *next++; });
  return true;
}

std::optional<bool> overlap(Machine &machine, const View &lhs, uint64_t lhsSize,
                            const View &rhs, uint64_t rhsSize) {
  uint64_t left = machine.memory.resolve(lhs.aligned);
  uint64_t right = machine.memory.resolve(rhs.aligned);
  if (Memory::numberOf(left) != Memory::numberOf(right))
    return false;
  std::vector<uint64_t> starts;
  forEachIndex(lhs.sizes, [&](ArrayRef<int64_t> indices) {
    starts.push_back(left + lhs.position(indices) * lhsSize);
    return machine.spend(1) &&
           machine.reserve(starts.size() * sizeof(uint64_t));
  });
  llvm::sort(starts);
  bool isDisjoint = forEachIndex(rhs.sizes, [&](ArrayRef<int64_t> indices) {
    uint64_t start = right + rhs.position(indices) * rhsSize;
    auto next = llvm::upper_bound(starts, start - lhsSize);
    return machine.spend(1) &&
           (next == starts.end() || *next >= start + rhsSize);
  });
  return machine.fault ? std::nullopt : std::optional(!isDisjoint);
}

bool hasShape(Type type, ArrayRef<int64_t> shape) {
  auto shaped = cast<ShapedType>(type);
  return !shaped.hasRank() ||
         llvm::equal(shape, shaped.getShape(), [](int64_t size, int64_t given) {
           return ShapedType::isDynamic(given) || size == given;
         });
}

} // namespace assay::dialects
