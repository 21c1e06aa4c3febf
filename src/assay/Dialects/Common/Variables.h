// Global tensors, for `tosa` and `ml_program`. They live in memory, as the
// buffers that they are lowered to do.

#ifndef ASSAY_DIALECTS_COMMON_VARIABLES_H
#define ASSAY_DIALECTS_COMMON_VARIABLES_H

#include "assay/Interpreter/Machine.h"

namespace assay::dialects {

struct Variable {
  mlir::Operation *symbol;
  /// Any but a tensor of a static shape is unsupported.
  mlir::Type type;
};

/// Gives the variable's address. Without `initial`, it is uninitialised.
std::optional<uint64_t> setUpVariable(Machine &machine, Variable variable,
                                      mlir::Attribute initial);
/// The same, for one that is defined elsewhere.
std::optional<uint64_t> setUpDeclaredVariable(Machine &machine,
                                              Variable variable);

std::optional<Datum> readVariable(Machine &machine, Variable variable);
/// `tensor` must not be poison.
bool writeVariable(Machine &machine, Variable variable, const Datum &tensor);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_VARIABLES_H
