#include "assay/Generator/Writer.h"

using namespace mlir;

namespace assay::gen {

Type TypeSource::drawInteger() {
  if (w.maybe(Feature::NarrowIntegers, 40))
    return w.builder().getIntegerType(w.choices().oneOf({8, 8, 16, 1}));
  if (w.maybe(Feature::OddIntegers, 35))
    return w.builder().getIntegerType(w.choices().oneOf({24, 128}));
  unsigned width = w.choices().oneOf({64, 64, 64, 32, 32, 0});
  return width ? Type(w.builder().getIntegerType(width))
               : w.builder().getIndexType();
}

Type TypeSource::drawFloat() {
  if (w.maybe(Feature::HalfFloats, 45))
    return w.chance(35) ? w.builder().getBF16Type() : w.builder().getF16Type();
  return w.chance(50) ? w.builder().getF32Type() : w.builder().getF64Type();
}

Type TypeSource::drawScalar() {
  return w.maybe(Feature::Floats, 35) ? drawFloat() : drawInteger();
}

Type TypeSource::drawElement() {
  if (elements.empty() || (elements.size() < 2 && w.chance(15))) {
    Type type = drawScalar();
    // Atomics and views of bytes need a width that a machine has.
    bool isWord = llvm::is_contained({8, 16, 32, 64}, widthOf(type));
    elements.push_back(isWord ? type : w.builder().getI8Type());
  }
  return w.choices().among(elements);
}

static Shape drawNewShape(Writer &w) {
  Shape shape(w.choices().oneOf({1, 1, 1, 1, 2, 2, 2, 2, 0, 0, 3}));
  if (shape.size() == 3 && w.maybe(Feature::LongLoops, 50))
    shape.push_back(0);
  for (int64_t &size : shape) {
    if (shape.size() == 1 && w.maybe(Feature::LongLoops, 50))
      size = w.choices().oneOf({16, 17, 32, 33, 65});
    else if (shape.size() == 1)
      size = w.choices().oneOf({2, 4, 8, 6, 1, 3, 5, 7, 10, 12});
    else if (shape.size() == 2)
      size = w.choices().oneOf({2, 3, 4, 4, 5, 6, 1});
    else
      size = w.choices().oneOf({2, 1, 3});
    if (shape.size() < 4 && w.maybe(Feature::DynamicShapes, 35))
      size = ShapedType::kDynamic;
    else if (w.maybe(Feature::EmptyShapes, 12))
      size = 0;
  }
  return shape;
}

Shape TypeSource::drawShape(bool allowDynamic) {
  if (shapes.empty() || w.chance(35))
    shapes.push_back(drawNewShape(w));
  Shape result = shapes[shapes.size() - 1 - w.below(shapes.size())];
  if (!allowDynamic)
    std::replace(result.begin(), result.end(), ShapedType::kDynamic,
                 int64_t(4));
  return result;
}

RankedTensorType TypeSource::drawTensor(bool allowDynamic) {
  Shape sizes = drawShape(allowDynamic);
  return RankedTensorType::get(sizes, drawElement());
}

/// Row-major or column-major strides, with gaps.
static MemRefLayoutAttrInterface drawStrides(Writer &w, const Shape &shape) {
  Shape strides(shape.size());
  bool columnMajor = w.chance(30);
  int64_t stride = w.choices().oneOf({1, 1, 2});
  for (size_t i = 0; i < shape.size(); ++i) {
    size_t dimension = columnMajor ? i : shape.size() - 1 - i;
    strides[dimension] = stride;
    stride *= std::max<int64_t>(shape[dimension], 1) + w.below(4);
  }
  return StridedLayoutAttr::get(w.builder().getContext(),
                                w.choices().oneOf({0, 0, 3}), strides);
}

AffineMap TypeSource::drawOneToOneMap(unsigned rank) {
  SmallVector<AffineExpr> results;
  for (unsigned i = 0; i < rank; ++i)
    results.push_back(w.builder().getAffineDimExpr(i));
  for (unsigned steps = 1 + w.below(2); steps > 0; --steps) {
    unsigned at = w.below(results.size());
    AffineExpr old = results[at];
    unsigned kind = w.below(5);
    if (kind < 2 && results.size() > 1) {
      std::swap(results[at], results[(at + 1) % results.size()]);
    } else if (kind == 2) {
      results[at] =
          old * w.choices().oneOf({1, 1, 2}) + w.choices().between(1, 2);
    } else if (isa<AffineDimExpr>(old)) {
      int64_t tile = w.choices().between(2, 4);
      results[at] = old.floorDiv(tile);
      results.push_back(old % tile);
    }
  }
  return AffineMap::get(rank, 0, results, w.builder().getContext());
}

MemRefType TypeSource::drawBuffer() {
  if (!buffers.empty() && !w.chance(50))
    return w.choices().among(buffers);
  Shape sizes = drawShape();
  bool isStatic = !ShapedType::isDynamicShape(sizes);
  MemRefLayoutAttrInterface layout;
  if (!sizes.empty() && w.maybe(Feature::MapLayouts, isStatic ? 65 : 25))
    layout = AffineMapAttr::get(drawOneToOneMap(sizes.size()));
  else if (isStatic && w.maybe(Feature::StridedLayouts, 55))
    layout = drawStrides(w, sizes);
  Attribute space;
  if (w.maybe(Feature::MemorySpaces, 40))
    space = w.builder().getI64IntegerAttr(1);
  return buffers.emplace_back(
      MemRefType::get(sizes, drawElement(), layout, space));
}

SmallVector<ShapedType, 2> TypeSource::originsOf(ShapedType unranked) {
  SmallVector<ShapedType, 2> &known = origins[unranked];
  if (!known.empty())
    return known;
  known.push_back(unranked.clone(drawShape()));
  // Bufferization folds casts of tensors, and a dead one to another rank would
  // come out invalid.
  if (isa<TensorType>(unranked))
    return known;
  if (Shape other = drawNewShape(w);
      int64_t(other.size()) != known[0].getRank() && w.chance(50))
    known.push_back(unranked.clone(other));
  return known;
}

} // namespace assay::gen
