#include "assay/Execute/Model/Array.h"

#include "assay/Check/Leaves.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/ScopedPrinter.h"

#include <bit>

using namespace mlir;

namespace assay {

static_assert(std::endian::native == std::endian::little);

static unsigned strideOf(Type scalar) {
  return llvm::PowerOf2Ceil(llvm::divideCeil(ScalarType::of(scalar).width, 8));
}

/// Whether attributes and vectors pack `scalar` as arrays do.
static bool fillsItsBytes(Type scalar) {
  return ScalarType::of(scalar).width == 8 * strideOf(scalar);
}

Array::Array(Type element, ArrayRef<int64_t> shape)
    : element(element), scalar(ScalarType::of(element)),
      stride(strideOf(element)), shape(shape),
      bytes(*elementCount(shape) * stride, '\0') {}

uint64_t Array::bits(size_t position) const {
  uint64_t value = 0;
  std::memcpy(&value, &bytes[position * stride], stride);
  return value & llvm::maskTrailingOnes<uint64_t>(scalar.width);
}

void Array::setBits(size_t position, uint64_t value) {
  value &= llvm::maskTrailingOnes<uint64_t>(scalar.width);
  std::memcpy(&bytes[position * stride], &value, stride);
}

double Array::number(size_t position) const {
  if (scalar.semantics == &APFloat::IEEEsingle()) {
    float value = 0;
    std::memcpy(&value, &bytes[position * sizeof value], sizeof value);
    return value;
  }
  if (scalar.semantics)
    return Datum{bits(position)}.real(scalar);
  if (scalar.width == 1 || element.isUnsignedInteger())
    return static_cast<double>(bits(position));
  return static_cast<double>(llvm::SignExtend64(bits(position), scalar.width));
}

void Array::setNumber(size_t position, double value) {
  if (scalar.semantics == &APFloat::IEEEsingle()) {
    auto narrow = static_cast<float>(value);
    std::memcpy(&bytes[position * sizeof narrow], &narrow, sizeof narrow);
  } else if (scalar.semantics) {
    setBits(position, Datum::ofFloat(value, scalar).bits);
  } else {
    setBits(position, static_cast<int64_t>(value));
  }
}

std::string Array::typeName() const {
  std::string name;
  for (int64_t size : shape)
    name += std::to_string(size) + "x";
  return name + llvm::to_string(element);
}

Datum Array::toDatum() const {
  std::vector<Datum> scalars(size());
  for (auto [position, datum] : llvm::enumerate(scalars))
    datum.bits = bits(position);
  return Datum::ofAggregate(shape, std::move(scalars));
}

std::optional<ArrayType> ArrayType::of(Type type) {
  ArrayType made{type};
  if (isShaped(type)) {
    auto shaped = cast<ShapedType>(type);
    made.element = shaped.getElementType();
    made.outer.reset();
    if (shaped.hasRank())
      made.outer = Shape(shaped.getShape());
  }
  auto vector = dyn_cast<VectorType>(made.element);
  if (vector) {
    made.inner = Shape(vector.getShape());
    made.element = vector.getElementType();
  } else if (auto complex = dyn_cast<ComplexType>(made.element)) {
    made.inner = {2};
    made.element = complex.getElementType();
  }
  if (!made.element.isIntOrIndexOrFloat())
    return std::nullopt;
  unsigned width = ScalarType::of(made.element).width;
  bool hasPaddedRows =
      !made.inner.empty() && !llvm::isPowerOf2_64(made.inner.back());
  bool isOddVector = vector && (vector.isScalable() || hasPaddedRows ||
                                !fillsItsBytes(made.element));
  if (width == 0 || width > 64 || isOddVector)
    return std::nullopt;
  return made;
}

bool ArrayType::admitsShape(ArrayRef<int64_t> shape) const {
  return shape.take_back(inner.size()) == ArrayRef(inner) &&
         (!outer || succeeded(verifyCompatibleShape(
                        shape.drop_back(inner.size()), *outer)));
}

Array ArrayType::make(ArrayRef<int64_t> sizes) const {
  Shape shape(sizes);
  shape.append(inner);
  return {element, shape};
}

uint64_t ArrayType::elementBytes() const {
  return strideOf(element) * *elementCount(inner);
}

std::optional<Array> arrayOf(Attribute attribute) {
  auto typed = dyn_cast_if_present<TypedAttr>(attribute);
  auto type = typed ? ArrayType::of(typed.getType()) : std::nullopt;
  if (!type || !isa<IntegerAttr, FloatAttr, DenseIntOrFPElementsAttr>(typed))
    return std::nullopt;
  Array array = type->make(*type->outer);
  auto dense = dyn_cast<DenseElementsAttr>(attribute);
  if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    array.setBits(0, integer.getValue().getZExtValue());
  } else if (auto real = dyn_cast<FloatAttr>(attribute)) {
    array.setBits(0, real.getValue().bitcastToAPInt().getZExtValue());
  } else if (fillsItsBytes(array.element)) {
    // The data of a splat is one element.
    ArrayRef<char> raw = dense.getRawData();
    for (size_t start = 0; start < array.bytes.size(); start += raw.size())
      llvm::copy(raw, &array.bytes[start]);
  } else if (isa<ComplexType>(dense.getElementType())) {
    return std::nullopt;
  } else {
    auto integers =
        dense.bitcast(IntegerType::get(dense.getContext(), array.scalar.width));
    for (auto [position, value] : llvm::enumerate(integers.getValues<APInt>()))
      array.setBits(position, value.getZExtValue());
  }
  return array;
}

TypedAttr attributeOf(const Array &array, Type type) {
  if (type.isIntOrIndexOrFloat())
    return toAttribute(Datum{array.bits(0)}, type);
  auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || isa<VectorType>(shaped.getElementType()))
    return nullptr;
  bool isOwnType = !isa<BaseMemRefType>(type) && shaped.hasStaticShape();
  if (!isOwnType)
    shaped = RankedTensorType::get(ArrayType::of(type)->sizesOf(array),
                                   shaped.getElementType());
  if (fillsItsBytes(array.element))
    return DenseElementsAttr::getFromRawBuffer(
        shaped, {array.bytes.data(), array.bytes.size()});
  if (shaped.getElementType() != array.element)
    return nullptr;
  SmallVector<APInt> values;
  for (size_t position = 0; position < array.size(); ++position)
    values.emplace_back(array.scalar.width, array.bits(position));
  Type integer = IntegerType::get(type.getContext(), array.scalar.width);
  return DenseElementsAttr::get(shaped.clone(integer), values)
      .bitcast(array.element);
}

Array arrayOf(const Datum &leaf, const ArrayType &type) {
  bool hasSizes = !type.outer || !type.outer->empty();
  Array array = type.make(hasSizes ? leaf.aggregate().shape : Shape());
  size_t next = 0;
  forEachScalar(leaf, [&](const Datum &value) {
    array.setBits(next++, value.isPoison() ? 0 : value.bits);
  });
  return array;
}

std::optional<Array> crop(const Array &array, ArrayRef<int64_t> shape) {
  if (!llvm::all_of_zip(shape, array.shape, std::less_equal<>()))
    return std::nullopt;
  Array corner(array.element, shape);
  size_t next = 0;
  forEachIndex(shape, [&](ArrayRef<int64_t> indices) {
    corner.setBits(next++, array.bits(*linearize(indices, array.shape)));
    return true;
  });
  return corner;
}

} // namespace assay
