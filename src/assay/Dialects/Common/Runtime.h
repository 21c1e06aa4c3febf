#ifndef ASSAY_DIALECTS_COMMON_RUNTIME_H
#define ASSAY_DIALECTS_COMMON_RUNTIME_H

#include "assay/Interpreter/Machine.h"

namespace assay::dialects {

/// The `Semantics::Library` of C and of MLIR's runner libraries.
std::optional<bool> callRuntime(Machine &machine,
                                mlir::FunctionOpInterface function,
                                llvm::ArrayRef<Datum> arguments, Data &results,
                                mlir::Operation *site);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_COMMON_RUNTIME_H
