#ifndef ASSAY_INTERPRETER_FORMAT_H
#define ASSAY_INTERPRETER_FORMAT_H

#include "assay/Interpreter/Datum.h"

namespace assay {

/// How values of a type lie in memory: as LLVM lays them out on 64-bit Linux,
/// so that `memref` and `llvm` ops can share buffers.
struct Format {
  enum Kind {
    Scalar,
    /// A vector, array or complex number: `shape` of `fields[0]`.
    Sequence,
    Struct,
    /// A memref, tensor or tuple, which memory holds by handle.
    Boxed,
  };

  Kind kind = Scalar;
  ScalarType scalar;
  /// The bytes that a load reads, and those between neighbouring elements.
  uint64_t storeSize = 8, size = 8;
  uint64_t alignment = 8;
  Shape shape;
  llvm::SmallVector<const Format *, 2> fields;
  /// Of a struct's fields.
  llvm::SmallVector<uint64_t, 2> offsets;
  /// The bytes between the innermost rows of a sequence.
  uint64_t rowSize = 0;

  const Format &field(uint64_t i) const {
    return *fields[kind == Struct ? i : 0];
  }
  uint64_t offsetOf(uint64_t i) const;

  /// A value whose every scalar is `scalar`.
  Datum filledWith(const Datum &scalar) const;
};

/// Computes each type's format once.
class Formats {
public:
  const Format &operator[](mlir::Type type);

private:
  Format sequence(mlir::Type element, llvm::ArrayRef<int64_t> shape,
                  bool isVector);
  Format record(llvm::ArrayRef<mlir::Type> fields, bool isPacked);
  Format compute(mlir::Type type);

  llvm::DenseMap<mlir::Type, std::unique_ptr<Format>> known;
};

} // namespace assay

#endif // ASSAY_INTERPRETER_FORMAT_H
