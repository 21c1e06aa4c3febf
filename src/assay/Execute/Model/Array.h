// Values as compiled code and NumPy hold them. A `Datum` takes 24 bytes for
// each scalar, which a model cannot afford.

#ifndef ASSAY_EXECUTE_MODEL_ARRAY_H
#define ASSAY_EXECUTE_MODEL_ARRAY_H

#include "assay/Interpreter/Datum.h"
#include "mlir/IR/BuiltinAttributes.h"

namespace assay {

/// Scalars of up to 64 bits, densely in row-major order. One scalar has rank 0.
struct Array {
  Array() = default;
  /// Of zeros.
  Array(mlir::Type element, llvm::ArrayRef<int64_t> shape);

  size_t size() const { return bytes.size() / stride; }
  uint64_t bits(size_t position) const;
  void setBits(size_t position, uint64_t value);
  double number(size_t position) const;
  /// Rounds `value` to the element type.
  void setNumber(size_t position, double value);

  /// `2x3xf32`.
  std::string typeName() const;
  /// The scalars as the interpreter holds a tensor of them.
  Datum toDatum() const;

  mlir::Type element;
  ScalarType scalar;
  /// The bytes from one scalar to the next: 1, 2, 4 or 8.
  unsigned stride = 1;
  std::vector<int64_t> shape;
  std::string bytes;
};

using Arrays = std::vector<Array>;

/// The arrays that can stand for values of a type. A vector or a complex number
/// adds dimensions at the end.
struct ArrayType {
  /// Nothing if memory does not hold `type` as dense scalars.
  static std::optional<ArrayType> of(mlir::Type type);

  bool admitsShape(llvm::ArrayRef<int64_t> shape) const;
  /// An array of zeros, for a tensor or buffer of `sizes`.
  Array make(llvm::ArrayRef<int64_t> sizes) const;
  /// The sizes of the tensor or buffer that `array` stands for.
  llvm::ArrayRef<int64_t> sizesOf(const Array &array) const {
    return llvm::ArrayRef(array.shape).drop_back(inner.size());
  }
  /// The size in memory of one element of that tensor or buffer.
  uint64_t elementBytes() const;

  mlir::Type element;
  /// Of a tensor or buffer; nothing if it is unranked.
  std::optional<Shape> outer = Shape();
  Shape inner = {};
};

/// The array of an integer, a float or dense elements; nothing for others.
std::optional<Array> arrayOf(mlir::Attribute attribute);

/// `array` as a constant for a leaf of `type`, in which a tensor stands for a
/// buffer. Null if there is no such form.
mlir::TypedAttr attributeOf(const Array &array, mlir::Type type);

/// The array of what the interpreter holds for a leaf of `type`. Poison is 0.
Array arrayOf(const Datum &leaf, const ArrayType &type);

/// The corner of `array` that has `shape`; nothing if it does not hold one.
std::optional<Array> crop(const Array &array, llvm::ArrayRef<int64_t> shape);

} // namespace assay

#endif // ASSAY_EXECUTE_MODEL_ARRAY_H
