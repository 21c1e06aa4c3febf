// Calling conventions: how the leaves of an original signature cross the
// boundary of the function that a pipeline made of it.

#ifndef ASSAY_CHECK_BRIDGE_H
#define ASSAY_CHECK_BRIDGE_H

#include "assay/Check/Leaves.h"
#include "assay/Check/Refinement.h"

namespace assay {

/// How one leaf of the original signature is passed.
struct Passage {
  enum Form {
    /// As itself, or as an integer or array of the same meaning.
    Value,
    /// As a memref, of type `buffer`.
    Buffer,
    /// As the fields of the LLVM descriptor of a `buffer`.
    Descriptor,
    /// As the address of a `buffer`.
    BarePointer,
    /// Not at all.
    Dropped,
  };

  mlir::Type original;
  Form form = Value;
  mlir::BaseMemRefType buffer;
  /// Whether the original's layout has gone into the indices of `buffer`.
  bool isNormalized = false;
  /// A result is either returned or written to an out-parameter.
  bool isReturned = false, isOut = false;
  /// Whether it shares its place with an earlier leaf.
  bool isMerged = false;
  /// Its place among the actual argument or result leaves.
  unsigned first = 0, count = 1;
  unsigned indexWidth = 64;
};

/// Where in memory a buffer goes.
struct Placement {
  Allocation::Kind kind;
  /// Exactly this much, or what its elements need. 0 gives plenty.
  uint64_t alignment = 0;
  /// If set, it takes over the memory of this, which must be large enough.
  const View *within = nullptr;
};

class Bridge {
public:
  /// The one way in which `actual` can stand for a function of type `original`.
  /// Nothing, and `problem`, if there is none or more than one.
  static std::optional<Bridge> derive(mlir::FunctionOpInterface original,
                                      mlir::FunctionOpInterface actual,
                                      const Remap *remap, std::string &problem);

  /// Puts `leaf` in its place among `actual`. A buffer is placed `where` says,
  /// and `view` then reads it with the original's indices.
  bool encode(Machine &machine, const Passage &passage, const Datum &leaf,
              const Placement &where, Data &actual,
              std::optional<View> *view = nullptr) const;

  /// The leaf that is in its place among `actual`. `sizes` are those that it
  /// should have, which a normalized buffer does not tell.
  std::optional<Datum> decode(Machine &machine, const Passage &passage,
                              llvm::ArrayRef<Datum> actual,
                              llvm::ArrayRef<int64_t> sizes) const;
  /// Like `decode`, for a buffer whose contents are not wanted. Poison if the
  /// buffer is.
  std::optional<Datum> decodeView(Machine &machine, const Passage &passage,
                                  llvm::ArrayRef<Datum> actual,
                                  llvm::ArrayRef<int64_t> sizes) const;

  /// Between what the function returns and its result leaves.
  Data unpackResults(llvm::ArrayRef<Datum> results) const;
  Data packResults(llvm::ArrayRef<Datum> leaves) const;

  mlir::FunctionOpInterface function;
  /// One for each leaf of the original.
  llvm::SmallVector<Passage> arguments, results;
  /// The types of the actual leaves.
  Types argumentTypes, resultTypes;

private:
  /// Whether several results are returned as one LLVM struct.
  bool isPacked = false;
};

} // namespace assay

#endif // ASSAY_CHECK_BRIDGE_H
