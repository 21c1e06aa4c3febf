// The invariants of what a linker and LLVM see. They restate the rules of
// Transforms/Common/Abi.h, since an oracle must not borrow from what it checks.

#ifndef ASSAY_TARGETS_ABI_H
#define ASSAY_TARGETS_ABI_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// Whether code outside a top-level module may call `function`.
bool isExported(mlir::FunctionOpInterface function);

/// Whether the value of an argument's attribute is the position of a result.
bool namesResult(mlir::NamedAttribute attribute);

/// Whether an argument of `op`, a function or a call, has such an attribute.
bool hasNamedResult(mlir::Operation *op);

/// Whether LLVM takes an attribute only on some arguments.
bool isPlaced(mlir::NamedAttribute attribute);

/// Whether an argument of `op` has such an attribute.
bool hasPlacedAttribute(mlir::Operation *op);

/// Whether `function` makes a `musttail` call, or one of its `calls` is one.
bool isEndOfMustTail(mlir::Operation *function,
                     llvm::ArrayRef<mlir::Operation *> calls);

/// Whether its `passthrough` or its module relies on its signature as it is.
bool isPinned(mlir::Operation *function);

/// Whether a `musttail` call, or an attribute about a result, ties its
/// signature down.
bool hasTiedSignature(mlir::Operation *function,
                      llvm::ArrayRef<mlir::Operation *> calls);

/// Which of LLVM's rules for attributes, `musttail` calls and debug scopes a
/// module breaks. It need not be one that can be lowered.
Problem findBrokenRule(mlir::ModuleOp module);

/// Whether LLVM accepts the signatures of `module`, as upstream lowers them.
bool hasValidSignatures(mlir::ModuleOp module);

/// What LLVM objects to in a module of the LLVM dialect, or those in it.
Problem verifyAsLLVMIR(mlir::ModuleOp module);

/// A function that is pinned or variadic keeps its type, and one that an
/// unknown op leaves keeps its results.
Invariant pinnedSignaturesStay();

/// Each lowered function has the type, convention, linkage and ABI attributes
/// that upstream's lowering gives it.
Invariant abiIsUpstreams();

/// A direct call repeats `byval`, `signext` and the like, if its callee is new
/// or a definition that has been lowered.
Invariant callsPassAsDeclared();

/// If the input keeps LLVM's rules for attributes, `musttail` calls and debug
/// scopes, so does the output. If it lowers to IR that LLVM accepts, likewise.
Invariant staysValidForLLVM();

} // namespace assay

#endif // ASSAY_TARGETS_ABI_H
