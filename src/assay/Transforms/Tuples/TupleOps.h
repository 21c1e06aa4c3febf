#ifndef ASSAY_TRANSFORMS_TUPLES_TUPLEOPS_H
#define ASSAY_TRANSFORMS_TUPLES_TUPLEOPS_H

#include "assay/Transforms/Tuples/TupleTypes.h"
#include "assay/Transforms/Tuples/Tuples.h"
#include "llvm/ADT/DenseMap.h"

namespace assay::tuples {

/// Knows the make and get ops of one run, builds more, and cancels them. Ops
/// are recognised once, up front, because the types of those that will cancel
/// do not agree while function types are changing.
class TupleOps {
public:
  TupleOps(mlir::RewriterBase &rewriter, TupleTypes &types,
           llvm::ArrayRef<TupleOpFamily> names);

  /// Notes which family the IR uses, and says whether `op` is a well-formed
  /// member of one.
  bool recognize(mlir::Operation *op);

  /// Makes a recognised op subject to cancelling and erasing.
  void adopt(mlir::Operation *op);
  bool isTracked(mlir::Operation *op) const { return tracked.contains(op); }

  /// Says whether ops can be built, and remarks at `loc` if not.
  bool checkBuildable(mlir::Location loc) const;

  /// Builds a value of `type` from the front of `leaves`, which it consumes.
  mlir::Value pack(mlir::Location loc, mlir::Type type,
                   mlir::ValueRange &leaves);

  /// Appends the leaves of `value`.
  void unpack(mlir::Location loc, mlir::Value value,
              llvm::SmallVectorImpl<mlir::Value> &leaves);

  /// Bypasses each get of a make.
  void cancelGets();

  /// Bypasses each make of all the gets of one tuple.
  void cancelMakes();

  void eraseDead();

  /// Moves the tuples that `pack` built next to the ops that still need them.
  void sinkBuilt();

private:
  struct Family {
    mlir::OperationName make, get;
    mlir::StringAttr index;
  };
  struct Role {
    /// The element that a get reads; negative for a make.
    int32_t element = -1;
    bool isBuilt = false;
  };

  const Family *findFamily(mlir::Operation *op) const;
  void track(mlir::Operation *op, Role role);
  mlir::Operation *getMake(mlir::Value value) const;
  mlir::Value getElement(mlir::Location loc, mlir::Value tuple,
                         unsigned position);
  mlir::Value findWhole(mlir::Operation *make) const;
  mlir::Value rebuild(mlir::Value value);
  bool isBuiltMake(mlir::Operation *op) const;

  mlir::RewriterBase &rewriter;
  TupleTypes &types;
  llvm::SmallVector<Family, 2> families;
  const Family *preferred = nullptr;
  llvm::DenseMap<mlir::Operation *, Role> tracked;
  /// The keys of `tracked`, in an order that does not depend on addresses.
  std::vector<mlir::Operation *> order;
};

} // namespace assay::tuples

#endif // ASSAY_TRANSFORMS_TUPLES_TUPLEOPS_H
