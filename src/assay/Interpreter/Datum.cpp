#include "assay/Interpreter/Datum.h"

#include "assay/Interpreter/AffineCode.h"
#include "assay/Interpreter/Tracker.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"

#include <bit>
#include <charconv>

using namespace mlir;
using llvm::APFloat;

namespace assay {

static thread_local uint64_t aggregateBytes = 0;

ScalarType ScalarType::of(Type type) {
  while (auto shaped = dyn_cast<ShapedType>(type))
    type = shaped.getElementType();
  if (auto complex = dyn_cast<ComplexType>(type))
    type = complex.getElementType();
  if (auto real = dyn_cast<FloatType>(type))
    return {APFloat::getSizeInBits(real.getFloatSemantics()),
            &real.getFloatSemantics()};
  if (auto integer = dyn_cast<IntegerType>(type))
    return {integer.getWidth(), nullptr};
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return of(quantized.getStorageType());
  return {};
}

Datum Datum::ofWide(const APInt &value, uint8_t taint) {
  return {value.getRawData()[0], taint, new WideInteger(value)};
}

APInt Datum::wide(unsigned width) const {
  return object ? static_cast<const WideInteger &>(*object).value
                : APInt(width, bits);
}

Datum Datum::ofFloat(double value, ScalarType type, uint8_t taint) {
  if (type.width == 64)
    return {std::bit_cast<uint64_t>(value), taint, nullptr};
  if (type.width == 32)
    return {std::bit_cast<uint32_t>(static_cast<float>(value)), taint, nullptr};
  APFloat rounded(value);
  bool lossy = false;
  rounded.convert(*type.semantics, APFloat::rmNearestTiesToEven, &lossy);
  return ofInteger(rounded.bitcastToAPInt(), taint);
}

double Datum::real(ScalarType type) const {
  if (type.width == 64)
    return std::bit_cast<double>(bits);
  if (type.width == 32)
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  APFloat value(*type.semantics, integer(type.width));
  // `convert` makes an infinity of the NaN of a format without a significand.
  if (value.isNaN() && APFloat::semanticsPrecision(*type.semantics) == 1)
    return std::numeric_limits<double>::quiet_NaN();
  bool lossy = false;
  value.convert(APFloat::IEEEdouble(), APFloat::rmNearestTiesToEven, &lossy);
  return value.convertToDouble();
}

Datum Datum::ofAggregate(ArrayRef<int64_t> shape, std::vector<Datum> elements) {
  return {0, 0, new Aggregate(shape, std::move(elements))};
}

Datum Datum::ofFields(std::vector<Datum> fields) {
  int64_t count = fields.size();
  return ofAggregate(count, std::move(fields));
}

Datum Datum::ofView(View view) { return {0, 0, new View(std::move(view))}; }

Aggregate &Datum::ownAggregate() {
  if (object->UseCount() > 1)
    object = new Aggregate(aggregate().shape, aggregate().elements);
  return static_cast<Aggregate &>(*object);
}

void Datum::addTaint(uint8_t added) {
  if (!added)
    return;
  if (!dynamic_cast<const Aggregate *>(object.get())) {
    taint |= added;
    return;
  }
  for (Datum &element : ownAggregate().elements)
    element.addTaint(added);
}

Aggregate::Aggregate(ArrayRef<int64_t> shape, std::vector<Datum> elements)
    : shape(shape), elements(std::move(elements)) {
  aggregateBytes += this->elements.size() * sizeof(Datum);
}

Aggregate::~Aggregate() { aggregateBytes -= elements.size() * sizeof(Datum); }

uint64_t Aggregate::liveBytes() { return aggregateBytes; }

int64_t View::position(ArrayRef<int64_t> indices) const {
  Shape mapped;
  if (layout) {
    Shape inputs(indices);
    inputs.append(symbols);
    layout->evaluate(inputs, mapped);
    indices = mapped;
  }
  uint64_t sum = offset;
  for (auto [index, stride] : llvm::zip(indices, strides))
    sum += static_cast<uint64_t>(index) * stride;
  return static_cast<int64_t>(sum);
}

std::optional<int64_t> elementCount(ArrayRef<int64_t> shape) {
  if (llvm::any_of(shape, [](int64_t size) { return size < 0; }))
    return std::nullopt;
  if (llvm::is_contained(shape, 0))
    return 0;
  int64_t count = 1;
  for (int64_t size : shape)
    if (llvm::MulOverflow(count, size, count))
      return std::nullopt;
  return count;
}

Shape rowMajorStrides(ArrayRef<int64_t> shape) {
  Shape strides(shape.size());
  uint64_t stride = 1;
  for (size_t i = shape.size(); i-- > 0;) {
    strides[i] = static_cast<int64_t>(stride);
    stride *= shape[i];
  }
  return strides;
}

std::optional<int64_t> linearize(ArrayRef<int64_t> indices,
                                 ArrayRef<int64_t> shape) {
  uint64_t position = 0;
  for (auto [index, size] : llvm::zip(indices, shape)) {
    if (index < 0 || index >= size)
      return std::nullopt;
    position = position * size + index;
  }
  return position;
}

bool forEachIndex(ArrayRef<int64_t> shape,
                  function_ref<bool(ArrayRef<int64_t>)> visit) {
  if (llvm::any_of(shape, [](int64_t size) { return size <= 0; }))
    return true;
  Shape indices(shape.size(), 0);
  while (visit(indices)) {
    size_t dim = shape.size();
    while (dim > 0 && ++indices[dim - 1] == shape[dim - 1])
      indices[--dim] = 0;
    if (dim == 0)
      return true;
  }
  return false;
}

std::string formatIndices(ArrayRef<int64_t> indices) {
  std::string text = "[";
  llvm::ListSeparator comma;
  for (int64_t index : indices)
    text += StringRef(comma).str() + std::to_string(index);
  return text + "]";
}

std::string formatScalar(const Datum &datum, ScalarType type) {
  if (datum.isPoison())
    return "poison";
  if (!type.semantics)
    return llvm::toString(datum.integer(type.width), 10, type.width > 1);
  char text[40];
  double value = datum.real(type);
  char *end =
      type.width > 32
          ? std::to_chars(text, std::end(text), value).ptr
          : std::to_chars(text, std::end(text), static_cast<float>(value)).ptr;
  return {text, end};
}

} // namespace assay
