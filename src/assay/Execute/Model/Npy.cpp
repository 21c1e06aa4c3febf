#include "assay/Execute/Model/Npy.h"

#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace assay {

static constexpr StringLiteral magic = "\x93NUMPY";

namespace {
struct NpyHeader {
  bool isBigEndian = false, isColumnMajor = false;
  /// Without the byte order: `f4`.
  StringRef dtype;
  Shape shape;
};
} // namespace

static bool isComplex(Type type) {
  return isa<ComplexType>(getElementTypeOrSelf(type));
}

static std::string dtypeOf(Type type) {
  Type element = ArrayType::of(type)->element;
  unsigned bytes = Array(element, {}).stride * (isComplex(type) ? 2 : 1);
  bool isNumPyFloat = element.isF16() || element.isF32() || element.isF64();
  char kind = 'V';
  if (isComplex(type))
    kind = isNumPyFloat && !element.isF16() ? 'c' : 'V';
  else if (isNumPyFloat)
    kind = 'f';
  else if (element.isInteger(1))
    kind = 'b';
  else if (element.isIntOrIndex())
    kind = element.isUnsignedInteger() ? 'u' : 'i';
  return kind + std::to_string(bytes);
}

static bool holds(StringRef dtype, Type type) {
  std::string own = dtypeOf(type);
  bool isSignless =
      own[0] == 'i' && ArrayType::of(type)->element.isSignlessIntOrIndex();
  return dtype == own || (isSignless && dtype == "u" + own.substr(1));
}

/// What follows `key` in the text of a Python dictionary.
static StringRef valueOf(StringRef dictionary, StringRef key) {
  StringRef rest =
      dictionary.split(key)
          .second.drop_while([](char c) { return c == '\'' || c == '"'; })
          .ltrim();
  return rest.consume_front(":") ? rest.ltrim() : "";
}

static llvm::Expected<NpyHeader> parseHeader(StringRef dictionary) {
  NpyHeader header;
  StringRef dtype = valueOf(dictionary, "descr"),
            shape = valueOf(dictionary, "shape"),
            order = valueOf(dictionary, "fortran_order");
  if (dtype.starts_with("["))
    return makeError("it holds records, and not numbers");
  header.isColumnMajor = order.starts_with("True");
  bool hasOrder = header.isColumnMajor || order.starts_with("False");
  if (dtype.empty() || !hasOrder || !shape.consume_front("(") ||
      !shape.contains(')'))
    return makeError("its header is damaged");
  dtype = dtype.drop_front().split(dtype.front()).first;
  header.isBigEndian = dtype.starts_with(">");
  header.dtype = dtype.ltrim("<>|=");
  if (header.dtype.starts_with("O"))
    return makeError("it holds pickled objects, which are never read");
  for (StringRef size : llvm::split(shape.split(')').first, ','))
    if (!size.trim().empty() &&
        size.trim().rtrim('L').getAsInteger(10, header.shape.emplace_back()))
      return makeError("its shape is damaged");
  return header;
}

/// Takes everything before the data off `bytes`.
static llvm::Expected<NpyHeader> consumeHeader(StringRef &bytes) {
  if (bytes.starts_with("PK"))
    return makeError("it is an .npz archive; save each array with numpy.save");
  if (bytes.starts_with("\x80"))
    return makeError("it is pickled, and so is never read; use numpy.save");
  if (!bytes.consume_front(magic))
    return makeError(magic.starts_with(bytes) ? "it is truncated"
                                              : "it is not an .npy file");
  size_t lengthBytes = bytes.starts_with("\x01") ? 2 : 4;
  if (bytes.size() < 2 + lengthBytes)
    return makeError("it is truncated");
  if (unsigned version = static_cast<uint8_t>(bytes[0]);
      version < 1 || version > 3)
    return makeError("it is of version " + Twine(version) +
                     ", and only 1 to 3 are known");
  uint32_t length = 0;
  std::memcpy(&length, bytes.data() + 2, lengthBytes);
  bytes = bytes.drop_front(2 + lengthBytes);
  if (bytes.size() < length)
    return makeError("it is truncated");
  StringRef dictionary = bytes.take_front(length);
  bytes = bytes.drop_front(length);
  return parseHeader(dictionary);
}

static void copyColumnMajor(StringRef data, ArrayRef<int64_t> shape,
                            size_t itemBytes, char *to) {
  Shape strides = rowMajorStrides(llvm::to_vector(llvm::reverse(shape)));
  View columns;
  columns.strides.assign(strides.rbegin(), strides.rend());
  forEachIndex(shape, [&](ArrayRef<int64_t> indices) {
    to = llvm::copy(
        data.substr(columns.position(indices) * itemBytes, itemBytes), to);
    return true;
  });
}

/// The first integer that has more bits than its type, such as 127 for an `i4`.
static std::optional<size_t> findTooWide(const Array &array) {
  unsigned width = array.scalar.width, stored = 8 * array.stride;
  for (size_t position = 0; width < stored && position < array.size();
       ++position) {
    uint64_t bits = 0;
    std::memcpy(&bits, &array.bytes[position * array.stride], array.stride);
    if (!llvm::isUIntN(width, bits) &&
        !llvm::isIntN(width, llvm::SignExtend64(bits, stored)))
      return position;
  }
  return std::nullopt;
}

llvm::Expected<Array> parseNpy(StringRef bytes, Type type) {
  auto header = consumeHeader(bytes);
  if (!header)
    return header.takeError();
  if (!holds(header->dtype, type))
    return makeError("its elements are of NumPy's type " +
                     abbreviate(header->dtype, 20) + ", and not " +
                     dtypeOf(type));
  Type element = ArrayType::of(type)->element;
  Shape shape = header->shape;
  if (isComplex(type))
    shape.push_back(2);
  std::optional<int64_t> count = elementCount(shape);
  if (!count)
    return makeError("its shape is damaged");
  uint64_t stride = Array(element, {}).stride,
           wanted = llvm::SaturatingMultiply<uint64_t>(*count, stride);
  if (bytes.size() < wanted)
    return makeError(
        llvm::formatv("it is truncated: it has {0} of {1} bytes of data",
                      bytes.size(), wanted));
  Array array(element, shape);
  if (header->isColumnMajor)
    copyColumnMajor(bytes, header->shape, stride * (isComplex(type) ? 2 : 1),
                    array.bytes.data());
  else
    array.bytes = bytes.take_front(wanted);
  if (header->isBigEndian)
    for (auto scalar = array.bytes.begin(); scalar != array.bytes.end();
         scalar += stride)
      std::reverse(scalar, scalar + stride);
  if (std::optional<size_t> position = findTooWide(array))
    return makeError(
        llvm::formatv("element {0} does not fit {1}", *position, element));
  return array;
}

std::string printNpy(const Array &array, Type type) {
  std::string dtype = dtypeOf(type), sizes;
  for (int64_t size : ArrayRef(array.shape).drop_back(isComplex(type)))
    sizes += std::to_string(size) + ", ";
  bool hasByteOrder = array.stride > 1 && dtype[0] != 'V';
  std::string header = std::string("{'descr': '") + (hasByteOrder ? "<" : "|") +
                       dtype + "', 'fortran_order': False, 'shape': (" +
                       StringRef(sizes).rtrim().str() + "), }";
  constexpr size_t preamble = 10, alignment = 64;
  header.resize(llvm::alignTo(preamble + header.size() + 1, alignment) -
                    preamble - 1,
                ' ');
  header += '\n';
  std::string file = magic.str();
  file += {1, 0, static_cast<char>(header.size()),
           static_cast<char>(header.size() >> 8)};
  file += header;
  bool isNarrowSigned =
      dtype[0] == 'i' && array.scalar.width < 8 * array.stride;
  if (!isNarrowSigned)
    return file + array.bytes;
  Array extended(IntegerType::get(type.getContext(), 8 * array.stride),
                 array.shape);
  for (size_t position = 0; position < array.size(); ++position)
    extended.setBits(
        position, llvm::SignExtend64(array.bits(position), array.scalar.width));
  return file + extended.bytes;
}

} // namespace assay
