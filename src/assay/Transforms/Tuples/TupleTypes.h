#ifndef ASSAY_TRANSFORMS_TUPLES_TUPLETYPES_H
#define ASSAY_TRANSFORMS_TUPLES_TUPLETYPES_H

#include "assay/Transforms/Common/Rewriting.h"
#include "mlir/IR/BuiltinTypes.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::tuples {

/// What types flatten to. Everything is memoised, because a few aliases can
/// describe a type that is too large to walk.
class TupleTypes {
public:
  static constexpr unsigned maxDepth = 64;
  static constexpr unsigned maxNodes = 65536;

  /// `type` if it is a tuple within the limits. Anything else is a leaf.
  mlir::TupleType getSplittable(mlir::Type type) {
    auto tuple = llvm::dyn_cast<mlir::TupleType>(type);
    return tuple && !isOversized(tuple) ? tuple : nullptr;
  }

  bool isOversized(mlir::Type type);

  /// Whether `type` is a tuple, or a function type with one somewhere in it.
  bool holdsTuple(mlir::Type type) { return measure(type).holdsTuple; }
  bool holdsTuple(mlir::TypeRange types);

  /// Whether a function type that holds a tuple is somewhere in `type`. No op
  /// converts between such a type and its flat form.
  bool holdsSignature(mlir::Type type) { return measure(type).holdsSignature; }

  /// Keeps the function types in `type` as they are, for every value. All
  /// freezing must come before the first `flatten`.
  void freeze(mlir::Type type);
  bool isFrozen(mlir::Type type) const { return frozen.contains(type); }

  /// Freezes what is inside the oversized tuples in `type`.
  void freezeOversized(mlir::Type type);

  /// Appends the leaves of `type`, depth first and unconverted.
  void appendLeaves(mlir::Type type, llvm::SmallVectorImpl<mlir::Type> &leaves);

  /// For each leaf, the position in `types` that it belongs to.
  Origins getLeafOwners(mlir::TypeRange types);

  /// Flattens both lists of `type`, even if it is frozen, and the function
  /// types in them that are not.
  mlir::FunctionType flatten(mlir::FunctionType type);

private:
  struct Measure {
    unsigned nodes = 1;
    unsigned depth = 0;
    bool holdsTuple = false;
    bool holdsSignature = false;
  };
  Measure measure(mlir::Type type);

  llvm::DenseMap<mlir::Type, Measure> measures;
  llvm::DenseMap<mlir::Type, mlir::FunctionType> flattened;
  llvm::DenseSet<mlir::Type> frozen, searched;
};

} // namespace assay::tuples

#endif // ASSAY_TRANSFORMS_TUPLES_TUPLETYPES_H
