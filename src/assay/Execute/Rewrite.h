// Saying what a subject has changed, in terms that hold for any program.

#ifndef ASSAY_EXECUTE_REWRITE_H
#define ASSAY_EXECUTE_REWRITE_H

#include "assay/Execute/Feedback.h"

namespace assay {

/// The label for an operand that is null, or that nothing defines any more.
inline constexpr llvm::StringLiteral danglingUse = "a dangling use";

/// What tells `after` from `before`, constants aside. Where both have the same
/// ops, it says whose operands or places differ, if `after` is valid.
Rewrite describeRewrite(mlir::ModuleOp before, mlir::ModuleOp after,
                        bool isValid);

/// The op that a label of a rewrite is about.
llvm::StringRef opOfLabel(llvm::StringRef label);
/// Whether the op of a label was there before.
inline bool isOfOldOp(llvm::StringRef label) { return !label.starts_with("+"); }

/// The text of an attribute that is one choice among few, such as an enum, a
/// flag or a small number. Empty for any other.
std::string choiceOf(mlir::Attribute attribute);

} // namespace assay

#endif // ASSAY_EXECUTE_REWRITE_H
