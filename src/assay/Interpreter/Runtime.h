#ifndef ASSAY_INTERPRETER_RUNTIME_H
#define ASSAY_INTERPRETER_RUNTIME_H

#include "assay/Interpreter/Machine.h"

namespace assay {

/// Runs `function` if it is one of those that C and MLIR's runner libraries
/// provide. Nothing if it is not; otherwise whether the run goes on.
std::optional<bool> callRuntime(Machine &machine,
                                mlir::FunctionOpInterface function,
                                llvm::ArrayRef<Datum> arguments, Data &results,
                                mlir::Operation *site);

/// Prints the string that starts at `pointer`.
bool printString(Machine &machine, const Datum &pointer);

} // namespace assay

#endif // ASSAY_INTERPRETER_RUNTIME_H
