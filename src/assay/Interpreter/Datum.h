// The values that programs compute.

#ifndef ASSAY_INTERPRETER_DATUM_H
#define ASSAY_INTERPRETER_DATUM_H

#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/IntrusiveRefCntPtr.h"

#include <memory>
#include <vector>

namespace assay {

class AffineCode;
using Shape = llvm::SmallVector<int64_t, 4>;

/// What is not known about a value. Results inherit their operands' taints.
enum Taint : uint8_t {
  /// Poison, or never written: may be refined to anything.
  Poison = 1,
  /// Depends on a rounding, or on the sign of a zero, that the program leaves
  /// open. It may be of any type. Perturbed runs show how far it can move.
  Inexact = 2,
  /// Depends on an affine map that overflowed, or on the bits of an open NaN.
  /// No run shows how far it can move.
  Unstable = 4,
  /// A NaN whose bits are open. It matters once it is read as an integer.
  OpenPayload = 8,
  /// Depends on a value that the program leaves wholly open: `undef`, frozen
  /// poison, or an unspecified case of an op. The bits are those of one legal
  /// choice, so they can show a transformed program wrong, but not an original.
  Arbitrary = 16,
  /// `undef` itself, which may be refined to anything but poison. It comes with
  /// `Arbitrary`, and only that passes to what is computed from it.
  Undef = 32,
};

/// An integer, pointer or float type, as far as its values are concerned.
struct ScalarType {
  unsigned width = 64;
  /// Null unless this is a float.
  const llvm::fltSemantics *semantics = nullptr;

  /// Of `type`, or of its elements. `index` and pointers have 64 bits.
  static ScalarType of(mlir::Type type);
  bool operator==(const ScalarType &) const = default;
};

/// The part of a value that does not fit in 64 bits. Shared, so immutable
/// unless its holder is the only one.
struct Object : llvm::RefCountedBase<Object> {
  virtual ~Object() = default;
};

struct Aggregate;
struct View;

/// A run-time value. Its type is that of the SSA value that holds it.
struct Datum {
  /// An integer (zero-extended), the bits of a float, or an address.
  uint64_t bits = 0;
  uint8_t taint = 0;
  /// Null for scalars, and for a memref or tensor that is poison as a whole.
  llvm::IntrusiveRefCntPtr<Object> object = nullptr;

  static Datum poison() { return {0, Poison, nullptr}; }
  static Datum ofIndex(int64_t value, uint8_t taint = 0) {
    return {static_cast<uint64_t>(value), taint, nullptr};
  }
  static Datum ofInteger(const llvm::APInt &value, uint8_t taint = 0) {
    if (value.isSingleWord())
      return {value.getZExtValue(), taint, nullptr};
    return ofWide(value, taint);
  }
  /// Rounds `value` to `type`.
  static Datum ofFloat(double value, ScalarType type, uint8_t taint = 0);
  static Datum ofAggregate(llvm::ArrayRef<int64_t> shape,
                           std::vector<Datum> elements);
  /// A tuple, struct, array or complex number.
  static Datum ofFields(std::vector<Datum> fields);
  static Datum ofView(View view);

  bool isPoison() const { return taint & Poison; }
  bool isUndef() const { return taint & Undef; }
  /// Adds to the taint of a scalar, or of each scalar of an aggregate.
  void addTaint(uint8_t added);
  int64_t index() const { return static_cast<int64_t>(bits); }
  llvm::APInt integer(unsigned width) const {
    return width <= 64 ? llvm::APInt(width, bits, false, true) : wide(width);
  }
  double real(ScalarType type) const;
  const Aggregate &aggregate() const;
  /// The aggregate, copied first if anything else holds it.
  Aggregate &ownAggregate();
  const View &view() const;

private:
  static Datum ofWide(const llvm::APInt &value, uint8_t taint);
  llvm::APInt wide(unsigned width) const;
};

/// A tensor or vector in row-major order, or anything else that has fields.
struct Aggregate final : Object {
  Aggregate(llvm::ArrayRef<int64_t> shape, std::vector<Datum> elements);
  Aggregate(const Aggregate &) = delete;
  ~Aggregate() override;

  /// The bytes of all of this thread's aggregates, for the memory limit.
  static uint64_t liveBytes();

  Shape shape;
  /// Its length never changes.
  std::vector<Datum> elements;
};

/// A memref, ranked or not.
struct View final : Object {
  /// What `free` takes, and where element 0 of the underlying buffer is.
  uint64_t allocated = 0, aligned = 0;
  int64_t offset = 0;
  Shape sizes, strides;
  /// Set if the layout is not strided. `strides` are then those of the
  /// bounding box, with one for each result of the map.
  std::shared_ptr<const AffineCode> layout;
  Shape symbols;

  /// How many elements past `aligned` the element at `indices` lives.
  int64_t position(llvm::ArrayRef<int64_t> indices) const;
};

inline const Aggregate &Datum::aggregate() const {
  return static_cast<const Aggregate &>(*object);
}
inline const View &Datum::view() const {
  return static_cast<const View &>(*object);
}

/// The product of `shape`; nothing if a size is negative or it overflows.
std::optional<int64_t> elementCount(llvm::ArrayRef<int64_t> shape);

Shape rowMajorStrides(llvm::ArrayRef<int64_t> shape);

/// The row-major position of `indices`; nothing if they are outside `shape`.
std::optional<int64_t> linearize(llvm::ArrayRef<int64_t> indices,
                                 llvm::ArrayRef<int64_t> shape);

/// Visits each index of `shape` in row-major order. Stops and returns false
/// when `visit` does.
bool forEachIndex(llvm::ArrayRef<int64_t> shape,
                  llvm::function_ref<bool(llvm::ArrayRef<int64_t>)> visit);

/// `[1, 2]`.
std::string formatIndices(llvm::ArrayRef<int64_t> indices);

/// Integers in signed decimal (`i1` as 0 or 1), floats so that they read back.
std::string formatScalar(const Datum &datum, ScalarType type);

} // namespace assay

#endif // ASSAY_INTERPRETER_DATUM_H
