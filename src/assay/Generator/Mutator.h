// Variations on a module that someone else wrote.

#ifndef ASSAY_GENERATOR_MUTATOR_H
#define ASSAY_GENERATOR_MUTATOR_H

#include "assay/Generator/Choices.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Makes a few structural changes to the functions of a valid module, in any
/// dialects, and says whether it changed anything. The module stays valid and
/// its signatures stay as they are, but it may compute something else, or
/// become undefined. Handles to ops inside it do not survive.
bool mutate(mlir::ModuleOp module, Choices &choices);

} // namespace assay

#endif // ASSAY_GENERATOR_MUTATOR_H
