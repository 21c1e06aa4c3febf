#include "assay/Interpreter/Format.h"

#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

using namespace mlir;

namespace assay {

uint64_t Format::offsetOf(uint64_t i) const {
  if (kind == Struct)
    return offsets[i];
  uint64_t row = shape.empty() ? 1 : std::max<int64_t>(shape.back(), 1);
  return i / row * rowSize + i % row * fields[0]->size;
}

Datum Format::filledWith(const Datum &scalar) const {
  if (kind == Scalar || kind == Boxed)
    return scalar;
  std::vector<Datum> elements;
  if (kind == Sequence)
    elements.assign(*elementCount(shape), fields[0]->filledWith(scalar));
  else
    for (const Format *format : fields)
      elements.push_back(format->filledWith(scalar));
  return Datum::ofAggregate(shape, std::move(elements));
}

const Format &Formats::operator[](Type type) {
  if (auto found = known.find(type); found != known.end())
    return *found->second;
  auto format = std::make_unique<Format>(compute(type));
  return *(known[type] = std::move(format));
}

Format Formats::sequence(Type element, ArrayRef<int64_t> shape, bool isVector) {
  const Format &inner = (*this)[element];
  Format format{Format::Sequence, inner.scalar};
  format.shape.assign(shape.begin(), shape.end());
  format.fields = {&inner};
  uint64_t lanes = shape.empty() ? 1 : shape.back();
  bool isPacked = isVector && inner.scalar.width != 8 * inner.size &&
                  inner.scalar.width > 0;
  uint64_t row = llvm::SaturatingMultiply(lanes, inner.size);
  if (isPacked)
    row = llvm::divideCeil(
        llvm::SaturatingMultiply<uint64_t>(lanes, inner.scalar.width), 8);
  format.rowSize = isVector ? std::max(row, llvm::PowerOf2Ceil(row)) : row;
  format.alignment = isVector ? format.rowSize : inner.alignment;
  format.size = format.rowSize;
  for (int64_t size : shape.drop_back(!shape.empty()))
    format.size = llvm::SaturatingMultiply<uint64_t>(format.size, size);
  format.storeSize = format.size - (format.size ? format.rowSize - row : 0);
  // Nothing computes with a larger value.
  constexpr uint64_t largestSize = 1 << 24;
  if (isPacked && format.size <= largestSize)
    for (uint64_t offset = 0; offset < format.size; offset += format.rowSize)
      format.offsets.push_back(offset);
  return format;
}

Format Formats::record(ArrayRef<Type> fields, bool isPacked) {
  Format format{Format::Struct, {}, 0, 0, 1};
  format.shape = {static_cast<int64_t>(fields.size())};
  for (Type type : fields) {
    const Format &field = (*this)[type];
    uint64_t alignment = isPacked ? 1 : field.alignment;
    format.fields.push_back(&field);
    format.offsets.push_back(llvm::alignTo(format.size, alignment));
    format.size = llvm::SaturatingAdd(format.offsets.back(), field.size);
    format.alignment = std::max(format.alignment, alignment);
  }
  format.storeSize = format.size = llvm::alignTo(format.size, format.alignment);
  return format;
}

Format Formats::compute(Type type) {
  if (auto vector = dyn_cast<VectorType>(type))
    return sequence(vector.getElementType(), vector.getShape(), true);
  if (auto array = dyn_cast<LLVM::LLVMArrayType>(type))
    return sequence(array.getElementType(),
                    static_cast<int64_t>(array.getNumElements()), false);
  if (auto complex = dyn_cast<ComplexType>(type))
    return sequence(complex.getElementType(), 2, false);
  if (auto fields = dyn_cast<LLVM::LLVMStructType>(type))
    return record(fields.getBody(), fields.isPacked());
  if (isa<ShapedType, TupleType>(type))
    return {Format::Boxed};

  Format format{Format::Scalar, ScalarType::of(type)};
  format.storeSize = std::max(1U, llvm::divideCeil(format.scalar.width, 8U));
  format.alignment =
      std::min<uint64_t>(llvm::PowerOf2Ceil(format.storeSize), 16);
  format.size = llvm::alignTo(format.storeSize, format.alignment);
  return format;
}

} // namespace assay
