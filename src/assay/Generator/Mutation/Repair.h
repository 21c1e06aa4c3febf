#ifndef ASSAY_GENERATOR_MUTATION_REPAIR_H
#define ASSAY_GENERATOR_MUTATION_REPAIR_H

#include "mlir/IR/BuiltinOps.h"

namespace assay::mutation {

/// Makes types fit again after an edit, op by op in the order of the program.
/// An op that its verifier rejects gets other result types, else operands of
/// other types, else the name of a near relative. Functions then take the
/// signatures that their bodies have.
///
/// False if an op is beyond that, or a verifier crashes. True is no promise
/// that the whole module verifies. Not for use within `survives`.
bool repair(mlir::ModuleOp module);

} // namespace assay::mutation

#endif // ASSAY_GENERATOR_MUTATION_REPAIR_H
