// Draws the features, types and sizes of a kernel.

#include "assay/Generator/KernelWriter.h"

#include "assay/Generator/Selection.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace assay::gen {
namespace {
/// One bit of `holder` or of `element`.
struct Option {
  unsigned bit, weight;
  std::optional<Feature> needs = {};
};

constexpr Option holderKinds[] = {{holder::scalar, 12},
                                  {holder::vector, 4, Feature::Vectors},
                                  {holder::tensor, 3, Feature::Tensors},
                                  {holder::buffer, 1, Feature::MemRefs}};

constexpr Option elementKinds[] = {{element::i32, 12},
                                   {element::i64, 4},
                                   {element::index, 4},
                                   {element::i8, 6, Feature::NarrowIntegers},
                                   {element::i16, 2, Feature::NarrowIntegers},
                                   {element::i1, 3},
                                   {element::odd, 2, Feature::OddIntegers},
                                   {element::f32, 16, Feature::Floats},
                                   {element::f64, 4, Feature::Floats},
                                   {element::half, 4, Feature::HalfFloats},
                                   {element::tiny, 3, Feature::HalfFloats},
                                   {element::complex, 2, Feature::Floats}};
} // namespace

unsigned holderOf(Type type) {
  if (isa<VectorType>(type))
    return holder::vector;
  if (isa<TensorType>(type))
    return holder::tensor;
  return isa<BaseMemRefType>(type) ? holder::buffer : holder::scalar;
}

unsigned elementOf(Type type) {
  type = getElementTypeOrSelf(type);
  if (type.isIndex())
    return element::index;
  if (auto integer = dyn_cast<IntegerType>(type)) {
    for (auto [width, kind] : {std::pair(32u, element::i32),
                               {64, element::i64},
                               {8, element::i8},
                               {16, element::i16},
                               {1, element::i1}})
      if (integer.getWidth() == width)
        return kind;
    return element::odd;
  }
  if (type.isF32())
    return element::f32;
  if (type.isF64())
    return element::f64;
  if (type.isF16() || type.isBF16())
    return element::half;
  if (isa<ComplexType>(type))
    return element::complex;
  return isa<FloatType>(type) ? element::tiny : 0;
}

uint8_t KernelWriter::chanceOf(const FeatureName &feature) const {
  return chanceOfFeature(grammar, profile, feature.str()).value_or(0);
}

bool KernelWriter::has(const FeatureName &feature) {
  auto [drawn, isNew] = habits.try_emplace(feature.str());
  if (isNew)
    drawn->second = chanceOf(feature) == 100 || chance(chanceOf(feature));
  return drawn->second;
}

void KernelWriter::favour(const FeatureName &feature) {
  if (chanceOf(feature) > 0 && chance(75))
    habits.try_emplace(feature.str(), true);
}

unsigned KernelWriter::habit(StringRef key, unsigned bound) {
  auto [drawn, isNew] = habits.try_emplace(key);
  if (isNew)
    drawn->second = below(bound);
  return drawn->second;
}

/// Without assertions, MLIR makes a type whose parts are of different ranks.
static bool isWellFormed(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return vector.getScalableDims().size() == vector.getShape().size();
  auto buffer = dyn_cast<MemRefType>(type);
  auto strided =
      buffer ? dyn_cast<StridedLayoutAttr>(buffer.getLayout()) : nullptr;
  return !strided || strided.getStrides().size() == buffer.getShape().size();
}

/// Whether `type` is small, and has nothing of a feature that is off.
bool KernelWriter::isAllowed(Type type) const {
  auto isOff = [&](Feature feature) {
    return profile.percent[unsigned(feature)] == 0;
  };
  auto lacks = [&](ArrayRef<Option> kinds, unsigned bit) {
    return llvm::any_of(kinds, [&](const Option &kind) {
      return kind.bit == bit && kind.needs && isOff(*kind.needs);
    });
  };
  bool isHalf = elementOf(type) & (element::half | element::tiny);
  if (!isWellFormed(type) || lacks(holderKinds, holderOf(type)) ||
      lacks(elementKinds, elementOf(type)) ||
      (isHalf && isOff(Feature::Floats)))
    return false;
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped)
    return true;
  if (!shaped.hasRank())
    return !isOff(Feature::Unranked);
  if (!shaped.hasStaticShape())
    return !isOff(Feature::DynamicShapes);
  constexpr int64_t mostElements = 2048;
  int64_t count = shaped.getNumElements();
  return count <= mostElements && (count > 0 || !isOff(Feature::EmptyShapes));
}

/// One of the bits of `allowed`. That of a feature which is always on is drawn
/// much more often. If `isEven`, a rare kind has the weight of a common one.
static unsigned drawKind(ArrayRef<Option> kinds, unsigned allowed,
                         const Profile &profile, Choices &choices,
                         bool isEven = false) {
  SmallVector<unsigned, 128> tickets;
  for (const Option &kind : kinds) {
    uint8_t percent = kind.needs ? profile.percent[unsigned(*kind.needs)] : 1;
    unsigned weight = isEven ? 1 : kind.weight;
    if ((kind.bit & allowed) && percent > 0)
      tickets.append(percent == 100 ? weight * 8 : weight, kind.bit);
  }
  return tickets.empty() ? llvm::bit_floor(allowed) : choices.among(tickets);
}

static Type typeOfKind(unsigned kind, Builder &b, Choices &choices) {
  switch (kind) {
  case element::index:
    return b.getIndexType();
  case element::i64:
    return b.getI64Type();
  case element::i16:
    return b.getI16Type();
  case element::i8:
    return b.getI8Type();
  case element::i1:
    return b.getI1Type();
  case element::odd:
    return b.getIntegerType(choices.oneOf({4, 2, 24, 128, 4, 3, 48}));
  case element::f32:
    return b.getF32Type();
  case element::f64:
    return b.getF64Type();
  case element::half:
    return choices.oneOf<Type>({b.getF16Type(), b.getBF16Type()});
  case element::tiny:
    return choices.oneOf<Type>(
        {b.getType<Float8E4M3FNType>(), b.getType<Float8E5M2Type>(),
         b.getType<Float8E8M0FNUType>(), b.getType<Float4E2M1FNType>()});
  case element::complex:
    return ComplexType::get(choices.oneOf<Type>(
        {b.getF32Type(), b.getF64Type(), b.getF32Type(), b.getF16Type()}));
  default:
    return b.getI32Type();
  }
}

Type KernelWriter::drawElement(unsigned kinds) {
  SmallVector<Type> seen;
  // Indices are about, whatever the kernel computes on.
  for (const Known &one : known)
    if ((elementOf(one.value.getType()) & kinds) && !one.span)
      seen.push_back(getElementTypeOrSelf(one.value));
  if (!seen.empty() && chance(60))
    return source.among(seen);
  bool isEven = habit("any element", 4) == 3;
  return typeOfKind(drawKind(elementKinds, kinds, profile, source, isEven),
                    opBuilder, source);
}

unsigned KernelWriter::drawHolder(unsigned holders) {
  return drawKind(holderKinds, holders, profile, source);
}

int64_t KernelWriter::drawSize() {
  if (has(Feature::DynamicShapes) && chance(45))
    return nominalSize;
  if (has(Feature::LongLoops) && chance(25))
    return oneOf({8, 7, 16, 9, 12});
  return oneOf({2, 4, 1, 3, 2, 4, 1, 6, 1, 5, 8});
}

Shape KernelWriter::drawExtents(unsigned rank) {
  constexpr int64_t mostElements = 160;
  Shape extents;
  // Equal sizes let a wrong permutation verify.
  bool isSquare = chance(20);
  for (unsigned dim = 0; dim < rank; ++dim)
    extents.push_back(isSquare && dim > 0 ? extents.front() : drawSize());
  while (llvm::product_of(extents) > mostElements)
    *llvm::max_element(extents) /= 2;
  return extents;
}

Shape KernelWriter::drawPermutation(unsigned rank) {
  Shape &last = echoes["permutation"];
  if (last.size() == rank && chance(45))
    return chance(60) ? Shape(ArrayRef<int64_t>(invertPermutationVector(last)))
                      : last;
  Shape order = llvm::to_vector<4>(llvm::seq<int64_t>(rank));
  for (unsigned dim = 0; dim + 1 < rank; ++dim)
    std::swap(order[dim], order[dim + below(rank - dim)]);
  return last = order;
}

Shape KernelWriter::echo(StringRef key,
                         function_ref<bool(ArrayRef<int64_t>)> fits,
                         function_ref<Shape()> draw) {
  auto last = echoes.find(key);
  if (last != echoes.end() && chance(70)) {
    Shape numbers = last->second;
    if (!numbers.empty() && chance(15)) {
      int64_t &nudged = numbers[below(numbers.size())];
      nudged = uint64_t(nudged) + oneOf({1, -1});
    }
    if (fits(numbers))
      return numbers;
  }
  Shape numbers = draw();
  return echoes[key] = numbers;
}

/// Row-major strides, perhaps with gaps, an offset, or nothing known.
static MemRefLayoutAttrInterface drawLayout(KernelWriter &k,
                                            ArrayRef<int64_t> shape) {
  Shape strides(shape.size(), ShapedType::kDynamic);
  bool isKnown = !k.chance(40);
  int64_t stride = k.oneOf({1, 1, 1, 2});
  for (size_t dim = shape.size(); dim-- > 0;) {
    if (isKnown || (dim + 1 == shape.size() && k.chance(60)))
      strides[dim] = stride;
    isKnown &= shape[dim] > 0;
    if (isKnown)
      stride *= shape[dim] + k.oneOf({0, 0, 1});
  }
  return StridedLayoutAttr::get(k.context(),
                                k.oneOf({ShapedType::kDynamic, 0, 2}), strides);
}

static VectorType drawVector(KernelWriter &k, const Want &want,
                             ArrayRef<int64_t> extents, Type element) {
  SmallVector<bool> isScalable(extents.size());
  bool mayScale = !want.isStatic && !want.extents && !extents.empty();
  if (mayScale && k.has("scalable-vectors"))
    do
      isScalable[extents.size() - 1 -
                 (k.chance(45) ? k.below(extents.size()) : 0)] = true;
    while (k.chance(15));
  return VectorType::get(extents, element, isScalable);
}

Type KernelWriter::drawType(const Want &want, Shape &extents) {
  if (want.type) {
    extents = want.extents.value_or(Shape());
    return want.type;
  }
  unsigned kind = drawHolder(want.holders);
  unsigned elements = want.elements;
  if (kind == holder::vector)
    elements &= ~element::complex;
  Type element = want.element ? want.element : drawElement(elements);
  if (kind == holder::scalar)
    return element;
  unsigned rank = oneOf({1, 2, 2, 1, 3, 2, 3, 0, 1, 2, 3, 4});
  if (rank < want.minRank || rank > want.maxRank)
    rank = std::min<unsigned>(want.minRank + below(2), want.maxRank);
  extents = want.extents ? *want.extents : drawExtents(rank);
  if (kind == holder::vector)
    return drawVector(*this, want, extents, element);

  if (!want.extents && rank > 0 && has(Feature::EmptyShapes) && chance(40))
    extents[below(rank)] = 0;
  Shape shape = extents;
  if (!want.isStatic && has(Feature::DynamicShapes))
    for (int64_t &size : shape)
      if (chance(size == nominalSize ? 75 : 6))
        size = ShapedType::kDynamic;
  if (kind == holder::tensor)
    return RankedTensorType::get(shape, element);
  bool isStrided =
      !want.isDense && chanceOf(Feature::StridedLayouts) > 0 && chance(15);
  return MemRefType::get(shape, element,
                         isStrided ? drawLayout(*this, shape) : nullptr);
}

} // namespace assay::gen
