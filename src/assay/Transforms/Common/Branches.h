// What branches pass to blocks.

#ifndef ASSAY_TRANSFORMS_COMMON_BRANCHES_H
#define ASSAY_TRANSFORMS_COMMON_BRANCHES_H

#include "mlir/IR/PatternMatch.h"

namespace assay {

/// Reads and changes the operands of edges, each in constant time. Through
/// `BranchOpInterface`, every edge of a switch costs as much as all of them.
/// Only `commit` may change a branch's number of operands while this lives.
class Branches {
public:
  /// The operands that a `BranchOpInterface` op passes along `edge`.
  mlir::OperandRange getPassed(mlir::BlockOperand &edge);

  /// The block argument that `use` is passed to; null if there is none.
  mlir::BlockArgument getReceiver(mlir::OpOperand &use);

  /// Whether each edge into `block` is a branch that passes its own operands,
  /// of the arguments' types, so that the arguments can be changed.
  bool hasOnlyPlainPredecessors(mlir::Block *block);

  /// Has `edge` pass `values`, from the next `commit` on.
  void pass(mlir::BlockOperand &edge, mlir::ValueRange values);
  void commit(mlir::RewriterBase &rewriter);

private:
  /// What an edge is to pass: so many of `pendingValues`, from `start` on.
  struct Change {
    mlir::BlockOperand *edge;
    unsigned start, size;
  };

  /// Of a switch: where the operands of each edge start, and where the last
  /// end.
  llvm::ArrayRef<unsigned> getStarts(mlir::Operation *op);
  void commitSwitch(mlir::Operation *op, llvm::ArrayRef<Change> changes);
  mlir::ValueRange getValues(Change change) const;

  llvm::DenseMap<mlir::Operation *, std::vector<unsigned>> starts;
  llvm::SmallVector<Change, 4> pending;
  llvm::SmallVector<mlir::Value, 8> pendingValues;
};

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_BRANCHES_H
