#ifndef ASSAY_TRANSFORMS_DPS_FLOW_H
#define ASSAY_TRANSFORMS_DPS_FLOW_H

#include "assay/Transforms/Common/Branches.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"

namespace assay::dps {

/// Where branches, region control flow and selects pass values on unchanged.
/// Valid until the IR changes.
class Flow {
public:
  /// The values of which `value` is always one. Empty if it is computed, or if
  /// not all of them are known.
  llvm::SmallVector<mlir::Value, 2> getSources(mlir::Value value);

  /// The values that `use` is passed to. Empty if its op does anything else.
  llvm::SmallVector<mlir::Value, 2> getTargets(mlir::OpOperand &use);

  /// Whether `op` is sure to run at most once in each call of its function.
  bool runsOnce(mlir::Operation *op);

  /// Forgets all ops, so that they may change.
  void clear() { *this = Flow(); }

private:
  /// Says whether `op` is a region branch, and if so records its edges.
  bool learn(mlir::Operation *op);
  bool mayRepeat(mlir::Block *block);
  llvm::SmallVector<mlir::Value, 2>
  getBranchSources(mlir::BlockArgument argument);

  Branches branches;
  llvm::DenseSet<mlir::Operation *> learned;
  llvm::DenseMap<mlir::Block *, bool> onCycle;
  llvm::DenseMap<mlir::Value, llvm::SmallVector<mlir::Value, 2>> sources;
  llvm::DenseMap<mlir::OpOperand *, llvm::SmallVector<mlir::Value, 2>> targets;
};

/// Whether `op` may still be to run when its function has returned, because it
/// is in a region that is not known to run in its place.
bool mayRunLater(mlir::Operation *op);

/// Whether `value` is an argument of a function.
bool isParameter(mlir::Value value);

} // namespace assay::dps

#endif // ASSAY_TRANSFORMS_DPS_FLOW_H
