// The ways in which a module can be made smaller. An edit need not keep the
// module valid, let alone its meaning: the reducer tests what comes of it.

#ifndef ASSAY_REDUCE_EDITS_H
#define ASSAY_REDUCE_EDITS_H

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

enum class Edited {
  Yes,
  /// This variant does not apply, but a later one may.
  No,
  /// There are no more variants for this op.
  Exhausted,
};

/// Tries one variant of a change at `op`. Only `Yes` promises anything about
/// the module; `Exhausted` must leave it alone.
using Edit = Edited (*)(mlir::Operation *op, unsigned variant);

// Of ops and values.
Edited eraseRun(mlir::Operation *op, unsigned variant);
Edited eraseOp(mlir::Operation *op, unsigned variant);
Edited replaceOperand(mlir::Operation *op, unsigned variant);
Edited simplifyAttribute(mlir::Operation *op, unsigned variant);
Edited shrinkAttribute(mlir::Operation *op, unsigned variant);
Edited dropIndexedOperand(mlir::Operation *op, unsigned variant);

// Of types. They are made in all of the module, at its last op.
Edited shrinkAllSizes(mlir::Operation *op, unsigned variant);
Edited shrinkSize(mlir::Operation *op, unsigned variant);
Edited lowerRank(mlir::Operation *op, unsigned variant);
Edited simplifyElementType(mlir::Operation *op, unsigned variant);
Edited simplifyContainers(mlir::Operation *op, unsigned variant);

/// What those make less: the sizes and ranks of all values, and how many have
/// an unusual element type, a layout or a scalable size.
uint64_t bulkOf(mlir::ModuleOp module);

// Of control flow.
Edited hoistRegion(mlir::Operation *op, unsigned variant);
Edited dropRegionResult(mlir::Operation *op, unsigned variant);
Edited takeBranch(mlir::Operation *op, unsigned variant);
Edited eraseUnreachable(mlir::Operation *op, unsigned variant);
Edited shortenLoop(mlir::Operation *op, unsigned variant);
Edited dropBlockArgument(mlir::Operation *op, unsigned variant);

// Of functions.
Edited eraseSymbol(mlir::Operation *op, unsigned variant);
Edited hoistModule(mlir::Operation *op, unsigned variant);
Edited callDirectly(mlir::Operation *op, unsigned variant);
Edited dropParameter(mlir::Operation *op, unsigned variant);
Edited inlineCall(mlir::Operation *op, unsigned variant);
Edited returnOperand(mlir::Operation *op, unsigned variant);
Edited liftToArgument(mlir::Operation *op, unsigned variant);

/// Erases `ops`, a run of one block from last to first, and what dies with it.
/// An index that it gave becomes 0 or, with `bridgesIndices`, one at hand. That
/// variant does not apply where the two would be the same.
Edited eraseAll(llvm::ArrayRef<mlir::Operation *> ops,
                bool bridgesIndices = false);

/// Erases some of a module's symbols, and the calls of them.
Edited eraseSymbols(llvm::ArrayRef<mlir::Operation *> symbols);

/// Whether `op`'s block can do without it.
bool isErasable(mlir::Operation *op);

/// A value of `type` for use at `at`: the nearest one at hand, or else a new
/// constant. Null if there is neither.
mlir::Value substitute(mlir::Type type, mlir::Operation *at);

/// A new constant of `type` before `at`, all of whose scalars are `value`.
mlir::Value makeConstant(mlir::Type type, mlir::Operation *at, int64_t value);

/// Erases those of `candidates` that are dead now, and what dies with them.
void sweep(llvm::ArrayRef<mlir::Operation *> candidates);

/// The ops outside `op` that define what it, or anything in it, uses.
llvm::SmallVector<mlir::Operation *> producersOf(mlir::Operation *op);

/// Replaces `op` by one without result `position`, which must be unused.
void eraseResult(mlir::Operation *op, unsigned position);

} // namespace assay

#endif // ASSAY_REDUCE_EDITS_H
