// Draws types, and the lists of them that branches, loops and calls pass on.

#include "assay/Generator/Emitters/Emitters.h"

namespace assay::gen {

SmallVector<Type, 4> typesOf(ArrayRef<Slot> slots) {
  return llvm::map_to_vector<4>(slots, [](const Slot &s) { return s.type; });
}

Type Writer::integerType() {
  if (maybe(Feature::NarrowIntegers, 40))
    return builder.getIntegerType(choices.oneOf({8, 8, 16, 1}));
  if (maybe(Feature::OddIntegers, 35))
    return builder.getIntegerType(choices.oneOf({24, 128}));
  unsigned width = choices.oneOf({64, 64, 64, 32, 32, 0});
  return width ? Type(builder.getIntegerType(width)) : builder.getIndexType();
}

Type Writer::floatType() {
  if (maybe(Feature::HalfFloats, 45))
    return chance(35) ? builder.getBF16Type() : builder.getF16Type();
  return chance(50) ? builder.getF32Type() : builder.getF64Type();
}

Type Writer::scalarType() {
  return maybe(Feature::Floats, 35) ? floatType() : integerType();
}

Type Writer::elementType() {
  if (elementTypes.empty() || (elementTypes.size() < 2 && chance(15))) {
    Type type = scalarType();
    // Atomics and views of bytes need a width that a machine has.
    bool isWord = llvm::is_contained({8, 16, 32, 64}, widthOf(type));
    elementTypes.push_back(isWord ? type : builder.getI8Type());
  }
  return choices.among(elementTypes);
}

static Shape drawShape(Writer &w) {
  Shape shape(w.choices.oneOf({1, 1, 1, 1, 2, 2, 2, 2, 0, 0, 3}));
  if (shape.size() == 3 && w.maybe(Feature::LongLoops, 50))
    shape.push_back(0);
  for (int64_t &size : shape) {
    if (shape.size() == 1 && w.maybe(Feature::LongLoops, 50))
      size = w.choices.oneOf({16, 17, 32, 33, 65});
    else if (shape.size() == 1)
      size = w.choices.oneOf({2, 4, 8, 6, 1, 3, 5, 7, 10, 12});
    else if (shape.size() == 2)
      size = w.choices.oneOf({2, 3, 4, 4, 5, 6, 1});
    else
      size = w.choices.oneOf({2, 1, 3});
    if (shape.size() < 4 && w.maybe(Feature::DynamicShapes, 35))
      size = ShapedType::kDynamic;
    else if (w.maybe(Feature::EmptyShapes, 12))
      size = 0;
  }
  return shape;
}

Shape Writer::shape(bool allowDynamic) {
  if (shapes.empty() || chance(35))
    shapes.push_back(drawShape(*this));
  Shape result = shapes[shapes.size() - 1 - below(shapes.size())];
  if (!allowDynamic)
    std::replace(result.begin(), result.end(), ShapedType::kDynamic,
                 int64_t(4));
  return result;
}

RankedTensorType Writer::tensorType(bool allowDynamic) {
  Shape sizes = shape(allowDynamic);
  return RankedTensorType::get(sizes, elementType());
}

/// Row-major or column-major strides, with gaps.
static MemRefLayoutAttrInterface drawStrides(Writer &w, const Shape &shape) {
  Shape strides(shape.size());
  bool columnMajor = w.chance(30);
  int64_t stride = w.choices.oneOf({1, 1, 2});
  for (size_t i = 0; i < shape.size(); ++i) {
    size_t dimension = columnMajor ? i : shape.size() - 1 - i;
    strides[dimension] = stride;
    stride *= std::max<int64_t>(shape[dimension], 1) + w.below(4);
  }
  return StridedLayoutAttr::get(w.builder.getContext(),
                                w.choices.oneOf({0, 0, 3}), strides);
}

AffineMap drawOneToOneMap(Writer &w, unsigned rank) {
  SmallVector<AffineExpr> results;
  for (unsigned i = 0; i < rank; ++i)
    results.push_back(w.builder.getAffineDimExpr(i));
  for (unsigned steps = 1 + w.below(2); steps > 0; --steps) {
    unsigned at = w.below(results.size());
    AffineExpr old = results[at];
    unsigned kind = w.below(5);
    if (kind < 2 && results.size() > 1) {
      std::swap(results[at], results[(at + 1) % results.size()]);
    } else if (kind == 2) {
      results[at] = old * w.choices.oneOf({1, 1, 2}) + w.choices.between(1, 2);
    } else if (isa<AffineDimExpr>(old)) {
      int64_t tile = w.choices.between(2, 4);
      results[at] = old.floorDiv(tile);
      results.push_back(old % tile);
    }
  }
  return AffineMap::get(rank, 0, results, w.builder.getContext());
}

MemRefType Writer::bufferType() {
  if (!bufferTypes.empty() && !chance(50))
    return choices.among(bufferTypes);
  Shape sizes = shape();
  bool isStatic = !ShapedType::isDynamicShape(sizes);
  MemRefLayoutAttrInterface layout;
  if (!sizes.empty() && maybe(Feature::MapLayouts, isStatic ? 65 : 25))
    layout = AffineMapAttr::get(drawOneToOneMap(*this, sizes.size()));
  else if (isStatic && maybe(Feature::StridedLayouts, 55))
    layout = drawStrides(*this, sizes);
  Attribute space;
  if (maybe(Feature::MemorySpaces, 40))
    space = builder.getI64IntegerAttr(1);
  return bufferTypes.emplace_back(
      MemRefType::get(sizes, elementType(), layout, space));
}

Type Writer::tupleType(bool allowDynamic, bool allowTensors, unsigned depth) {
  bool isUnrestricted = allowDynamic && allowTensors;
  if (!tupleTypes.empty() && (isUnrestricted || !has(Feature::Tensors)) &&
      depth == 0 && chance(60))
    return choices.among(tupleTypes);
  SmallVector<Type> elements(choices.oneOf({1, 2, 2, 2, 3, 0}));
  for (Type &element : elements) {
    if (depth < 2 && chance(30))
      element = tupleType(allowDynamic, allowTensors, depth + 1);
    else if (allowTensors && maybe(Feature::Tensors, 25))
      element = tensorType(allowDynamic);
    else
      element = scalarType();
  }
  return tupleTypes.emplace_back(builder.getTupleType(elements));
}

SmallVector<ShapedType, 2> Writer::originsOf(ShapedType unranked) {
  SmallVector<ShapedType, 2> &known = origins[unranked];
  if (!known.empty())
    return known;
  known.push_back(unranked.clone(shape()));
  // Bufferization folds casts of tensors, and a dead one to another rank would
  // come out invalid.
  if (isa<TensorType>(unranked))
    return known;
  if (Shape other = drawShape(*this);
      int64_t(other.size()) != known[0].getRank() && chance(50))
    known.push_back(unranked.clone(other));
  return known;
}

std::optional<Slot> Writer::bufferSlot(Passage passage) {
  if (passage == Passage::EntryParameters) {
    Shape sizes = shape(/*allowDynamic=*/false);
    return Slot{MemRefType::get(sizes, elementType())};
  }
  bool isResult = passage == Passage::Results;
  bool isParameter = passage == Passage::Parameters;
  if (!isResult && !isParameter && !has(Feature::BufferFlow))
    return std::nullopt;
  auto drawType = [&]() -> Type {
    if (maybe(Feature::Unranked, 35))
      return UnrankedMemRefType::get(elementType(), Attribute());
    return bufferType();
  };
  if (isResult ? maybe(Feature::FreshResults, 75) : !isParameter && chance(30))
    return Slot{drawType(), /*owned=*/true};
  if (isResult && !has(Feature::AliasingResults))
    return std::nullopt;
  // A borrowed buffer needs a lender, which outlives the passage.
  if (auto lender = find([](const Entry &entry) {
        return isa<BaseMemRefType>(entry.value.getType()) && !entry.readOnly;
      }))
    return Slot{lender->value.getType()};
  if (isParameter)
    return Slot{drawType()};
  return std::nullopt;
}

Slot Writer::slot(Passage passage) {
  bool isEntry = passage == Passage::EntryParameters;
  bool isResult = passage == Passage::Results;
  bool allowTensors =
      has(isResult                   ? Feature::TensorResults
          : passage == Passage::Loop ? Feature::LoopCarriedTensors
                                     : Feature::Tensors);
  if (maybe(Feature::Tuples, isEntry ? 25 : 55))
    return {tupleType(!isEntry, allowTensors)};
  if (allowTensors && chance(isResult ? 65 : 35)) {
    if (!isEntry && maybe(Feature::Unranked, 25))
      return {UnrankedTensorType::get(elementType())};
    return {tensorType(!isEntry)};
  }
  if (maybe(Feature::MemRefs, 45))
    if (std::optional<Slot> buffer = bufferSlot(passage))
      return *buffer;
  if (!isEntry && !isResult && chance(15))
    if (auto other = find([](const Entry &entry) {
          return isa<FunctionType, VectorType>(entry.value.getType());
        }))
      return {other->value.getType()};
  if (passage == Passage::Parameters && maybe(Feature::DynamicShapes, 35))
    return {builder.getIndexType()};
  return {scalarType()};
}

Slots Writer::slots(Passage passage, unsigned count) {
  Slots result;
  bool isEntry = passage == Passage::EntryParameters;
  for (unsigned i = 0; i < count; ++i) {
    result.push_back(slot(passage));
    Slot &last = result.back();
    last.dead = !last.owned && maybe(Feature::DeadArguments, 15);
    if (isEntry || !maybe(Feature::RepeatedValues, 30))
      continue;
    // An owned buffer can be named twice, but it is not carried twice.
    unsigned original = below(result.size());
    Slot twin = result[original];
    if (twin.sameAs || (twin.owned && passage != Passage::Results))
      continue;
    result.push_back({twin.type, false, false, original});
  }
  // Somewhere to fold the values that nothing else observes.
  bool isOutgoing = !isEntry && passage != Passage::Parameters;
  if (isOutgoing && !chance(15))
    result.push_back({builder.getI64Type()});
  if (isOutgoing && maybe(Feature::Floats, 40))
    result.push_back({floatType()});
  return result;
}

} // namespace assay::gen
