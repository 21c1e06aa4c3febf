// Shrinking of IR and of choices, under any predicate.

#ifndef ASSAY_REDUCE_SHRINK_H
#define ASSAY_REDUCE_SHRINK_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace assay {

/// What a predicate says of a candidate.
enum class Tried {
  StillFails,
  Rejected,
  /// The budget is spent: stop with the best so far.
  GiveUp,
};

/// Edits `module` until no edit gives a smaller one that still fails. The
/// predicate sees only modules that verify, each at most once, as text.
///
/// Smaller means fewer ops, then fewer operands, blocks and arguments, then
/// smaller and plainer types, then shorter and plainer text. `isOutOfTime` is
/// asked before each edit, since in a large module many may go by that the
/// predicate never sees. `foresee` is told the candidates that come next if the
/// predicate rejects them all.
void shrinkModule(
    mlir::OwningOpRef<mlir::ModuleOp> &module,
    llvm::function_ref<Tried(const std::string &)> predicate,
    llvm::function_ref<bool()> isOutOfTime = {},
    llvm::function_ref<void(llvm::ArrayRef<std::string>)> foresee = {});

/// Drops and zeroes spans of `choices`, which gives simpler programs.
void shrinkChoices(std::string &choices,
                   llvm::function_ref<Tried(const std::string &)> predicate);

} // namespace assay

#endif // ASSAY_REDUCE_SHRINK_H
