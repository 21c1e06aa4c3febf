// Which memrefs with a layout must keep one type, because calls, returns,
// loops or branches pass one on as another.

#ifndef ASSAY_TRANSFORMS_MEMREFUSES_FLOW_H
#define ASSAY_TRANSFORMS_MEMREFUSES_FLOW_H

#include "assay/Transforms/MemRefUses/Access.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/DenseSet.h"

#include <vector>

namespace assay::memrefs {

/// A place in a function's type: the arguments, and then the results.
struct Slot {
  mlir::func::FuncOp function;
  unsigned position;
};

struct Member {
  mlir::Value value;
  /// Whether it only ever receives others of its group.
  bool isReceived;
};

/// Values and slots that change type together.
struct FlowGroup {
  mlir::MemRefType type;
  llvm::SmallVector<Member, 2> members;
  llvm::SmallVector<Slot, 1> slots;
};

struct Flow {
  /// In program order.
  std::vector<FlowGroup> groups;
  /// Uses that only pass a value on within its group.
  llvm::DenseSet<mlir::OpOperand *> forwarded;
  /// The functions of `func.constant` ops, and at either end of a `musttail`
  /// call.
  llvm::DenseSet<mlir::Operation *> fixed;
  /// Names that anything but `func.constant` and `func.call` refers to.
  llvm::DenseSet<mlir::StringAttr> referenced;
  /// Whether the module is inside another op.
  bool hasSurroundings = false;
};

Flow analyzeFlow(mlir::ModuleOp module);

} // namespace assay::memrefs

#endif // ASSAY_TRANSFORMS_MEMREFUSES_FLOW_H
