// Where an op can name a function.

#ifndef ASSAY_TRANSFORMS_COMMON_MENTIONS_H
#define ASSAY_TRANSFORMS_COMMON_MENTIONS_H

#include "mlir/IR/Operation.h"

namespace assay {

/// Visits each attribute of `op` that could hold the name of a function, the
/// inherent ones first. `SymbolTable::getSymbolUses` interns a dictionary for
/// each op that has properties, which alone would cost about as much as
/// parsing, and it misses the properties of an unregistered op.
void forEachPossibleMention(mlir::Operation *op,
                            llvm::function_ref<void(mlir::Attribute)> visit);

} // namespace assay

#endif // ASSAY_TRANSFORMS_COMMON_MENTIONS_H
