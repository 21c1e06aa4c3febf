#ifndef ASSAY_TRANSFORMS_TUPLES_TUPLEOPS_H
#define ASSAY_TRANSFORMS_TUPLES_TUPLEOPS_H

#include "assay/Transforms/Tuples/TupleTypes.h"
#include "assay/Transforms/Tuples/Tuples.h"
#include "mlir/IR/Dominance.h"
#include "llvm/ADT/DenseMap.h"

namespace assay::tuples {

/// The kinds of make and get ops that one run understands.
class Families {
public:
  struct Family {
    mlir::OperationName make, get;
    mlir::StringAttr index;
  };

  Families(mlir::MLIRContext *context, llvm::ArrayRef<TupleOpFamily> names);

  /// Null unless `op` has the name and the outline of a make or a get.
  const Family *find(mlir::Operation *op) const;

  /// To be shown the ops in order, since new ones are of the first family used.
  void observe(mlir::Operation *op) {
    if (!preferred)
      preferred = find(op);
  }
  const Family &getPreferred() const {
    return preferred ? *preferred : all.front();
  }

  bool empty() const { return all.empty(); }

  /// Says whether ops can be built, and remarks at `loc` if not.
  bool checkBuildable(mlir::Location loc) const;

private:
  llvm::SmallVector<Family, 2> all;
  const Family *preferred = nullptr;
};

/// Knows some make and get ops, builds more, and cancels them. Ops are
/// recognised once, up front, because the types of those that will cancel do
/// not agree while function types are changing.
class TupleOps {
public:
  TupleOps(mlir::RewriterBase &rewriter, TupleTypes &types,
           const Families &families)
      : rewriter(rewriter), types(types), families(families) {}

  /// Makes `op` subject to cancelling and erasing if it is a well-formed make
  /// or get, and says whether it is.
  bool adopt(mlir::Operation *op);
  bool isTracked(mlir::Operation *op) const { return tracked.contains(op); }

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

  /// Cancels the ops that `adopt` left for using a value ahead of its
  /// definition, and that no longer do. A second run would otherwise.
  void settle(mlir::Operation *root);

private:
  struct Role {
    /// The element that a get reads; negative for a make.
    int32_t element = -1;
    bool isBuilt = false;
  };

  bool isDefinedInTime(mlir::Value operand, mlir::Operation *user);
  void track(mlir::Operation *op, Role role);
  mlir::Operation *getMake(mlir::Value value) const;
  mlir::Value getElement(mlir::Location loc, mlir::Value tuple,
                         unsigned position);
  mlir::Value findWhole(mlir::Operation *make) const;
  mlir::Value rebuild(mlir::Value value);
  bool isBuiltMake(mlir::Operation *op) const;

  mlir::RewriterBase &rewriter;
  TupleTypes &types;
  const Families &families;
  mlir::DominanceInfo dominance;
  bool hasEarlyUse = false;
  llvm::SmallDenseMap<mlir::Operation *, Role, 32> tracked;
  /// The keys of `tracked`, in an order that does not depend on addresses.
  llvm::SmallVector<mlir::Operation *, 16> order;
};

} // namespace assay::tuples

#endif // ASSAY_TRANSFORMS_TUPLES_TUPLEOPS_H
