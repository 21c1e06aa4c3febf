#include "assay/Check/Gaps.h"

using namespace mlir;

namespace assay {

BaseMemRefType withGaps(BaseMemRefType type, ArrayRef<int64_t> sizes) {
  auto ranked = dyn_cast<MemRefType>(type);
  auto layout = ranked ? dyn_cast<StridedLayoutAttr>(ranked.getLayout())
                       : StridedLayoutAttr();
  constexpr int64_t mostElements = 1 << 16, offset = 3;
  int64_t count = elementCount(sizes).value_or(0);
  if (!layout || layout.hasStaticLayout() || count == 0 ||
      count > mostElements || ranked.getRank() != std::ssize(sizes))
    return type;
  Shape strides(layout.getStrides());
  uint64_t span = 1;
  for (auto [stride, size] : llvm::zip(strides, sizes))
    if (ShapedType::isStatic(stride))
      span += llvm::AbsoluteValue(stride) * (size - 1);
  for (size_t dim = strides.size(); dim-- > 0;)
    if (ShapedType::isDynamic(strides[dim])) {
      strides[dim] = static_cast<int64_t>(++span);
      span *= sizes[dim];
    }
  return MemRefType(MemRefType::Builder(ranked).setLayout(
      StridedLayoutAttr::get(type.getContext(),
                             ShapedType::isStatic(layout.getOffset())
                                 ? layout.getOffset()
                                 : offset,
                             strides)));
}

bool wantsGaps(uint64_t hashOfInputs) { return (hashOfInputs >> 32) % 3 != 0; }

} // namespace assay
