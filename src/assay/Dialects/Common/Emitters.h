// What the generator needs of the built-in dialects as a whole.

#ifndef ASSAY_DIALECTS_COMMON_EMITTERS_H
#define ASSAY_DIALECTS_COMMON_EMITTERS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

/// Gives the grammar the ops that frame every program.
void addPrimitives(Grammar &grammar);

/// Whether `type` is shaped, with scalars for elements.
bool hasScalarElements(mlir::Type type);
/// Observes a tensor or a buffer.
void observeChecksum(Writer &w, mlir::Value shaped,
                     llvm::function_ref<void(mlir::Value)> yield);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_COMMON_EMITTERS_H
