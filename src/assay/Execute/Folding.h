// What any pass on the greedy driver does, whatever its patterns.

#ifndef ASSAY_EXECUTE_FOLDING_H
#define ASSAY_EXECUTE_FOLDING_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace assay {

/// A copy of `module`, folded and without dead code.
mlir::OwningOpRef<mlir::ModuleOp> foldedCopyOf(mlir::ModuleOp module);

/// A copy in which each op is folded once, dead or not, as in a conversion.
/// There a fold does not see what those of its operands gave. It stops at an op
/// that has become invalid, before a further fold can hide that.
mlir::OwningOpRef<mlir::ModuleOp> onceFoldedCopyOf(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_EXECUTE_FOLDING_H
