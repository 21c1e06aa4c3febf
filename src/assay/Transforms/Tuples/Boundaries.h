// Functions, loops, conditionals and blocks in one form: places where operands
// are handed over to values, whose types must all change together.

#ifndef ASSAY_TRANSFORMS_TUPLES_BOUNDARIES_H
#define ASSAY_TRANSFORMS_TUPLES_BOUNDARIES_H

#include "assay/Transforms/Common/Branches.h"
#include "assay/Transforms/Common/CallIndex.h"
#include "assay/Transforms/Tuples/TupleOps.h"
#include "mlir/IR/BuiltinTypes.h"

#include <optional>

namespace assay::tuples {

/// Where the old types are kept: on the op, and for a block on its terminator.
inline constexpr llvm::StringLiteral opRecordName = "assay.tuple_type";
inline constexpr llvm::StringLiteral blockRecordName = "assay.tuple_block";

/// A run of operands.
struct Sender {
  mlir::Operation *op;
  unsigned start = 0;
  /// Of a branch, the edge along which they are passed.
  mlir::BlockOperand *edge = nullptr;

  mlir::OperandRange getOperands(unsigned count) const {
    return op->getOperands().slice(start, count);
  }
};

/// One list of types, with everything that has to agree on it.
struct Channel {
  llvm::SmallVector<Sender, 2> senders;
  /// Their trailing arguments receive the list.
  llvm::SmallVector<mlir::Block *, 1> blocks;
  /// Their results receive it.
  llvm::SmallVector<mlir::Operation *, 1> producers;

  void forEachReceiver(unsigned count,
                       llvm::function_ref<void(mlir::ValueRange)> visit) const;
};

struct Boundary {
  /// The op that holds the record.
  mlir::Operation *op = nullptr;
  /// The lists of `inputs` and `outputs`, now and afterwards.
  mlir::FunctionType type, target;
  Channel inputs, outputs;
  /// The `func.constant` ops that name a function.
  llvm::ArrayRef<mlir::Operation *> constants;
  bool isBlock = false;
  /// Whether some value has `type`, which then changes everywhere or nowhere.
  bool isTypeOfValue = false;

  llvm::StringRef getRecordName() const {
    return isBlock ? blockRecordName : opRecordName;
  }
  bool isFunction() const;
  bool isDirectCall() const;
  bool isIndirectCall() const;
};

/// Whether the function and all its uses are of the `func` dialect.
bool canChange(const FunctionUses &uses);

/// The boundary of a function that can change. Each call has one of its own,
/// which must be given the same target.
Boundary getFunctionBoundary(const FunctionUses &uses);
Boundary getCallBoundary(mlir::Operation *call, const FunctionUses &callee);

/// Nothing unless `op` is an indirect call, a select between functions, or a
/// loop, conditional or one of `passingOps` that passes its values on
/// untouched.
std::optional<Boundary> getBoundary(mlir::Operation *op,
                                    llvm::ArrayRef<TuplePassingOp> passingOps);

/// Nothing unless `block` is entered only by plain branches.
std::optional<Boundary> getBoundary(mlir::Block *block, Branches &branches);

enum class Direction { Flatten, FlattenAndRecord, Restore };

/// Gives every boundary its target type, with make and get ops in between for
/// the caller to clean up. Returns how many are not direct calls.
unsigned regroup(mlir::RewriterBase &rewriter, TupleTypes &types, TupleOps &ops,
                 llvm::ArrayRef<Boundary> boundaries, Direction direction);

} // namespace assay::tuples

#endif // ASSAY_TRANSFORMS_TUPLES_BOUNDARIES_H
