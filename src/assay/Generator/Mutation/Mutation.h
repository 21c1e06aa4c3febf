// Mutation that knows no dialect, for a search.

#ifndef ASSAY_GENERATOR_MUTATION_MUTATION_H
#define ASSAY_GENERATOR_MUTATION_MUTATION_H

#include "assay/Generator/Choices.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

class Facts;

/// Like `mutate`, but with every edit there is: sizes, ranks, element types and
/// signatures change too, and ops are spliced in from `donor`, or without one
/// from the module itself. In what `facts` calls a script, only attributes
/// change. However often it is applied, the module stays of bounded size.
bool mutateFreely(mlir::ModuleOp module, Choices &choices, const Facts &facts,
                  mlir::ModuleOp donor = nullptr);

} // namespace assay

#endif // ASSAY_GENERATOR_MUTATION_MUTATION_H
