#ifndef ASSAY_EXECUTE_JIT_H
#define ASSAY_EXECUTE_JIT_H

#include "mlir/Interfaces/FunctionInterfaces.h"
#include "llvm/Support/Error.h"

namespace assay {

/// Lowers a copy of `entry`'s module with upstream's passes, compiles it and
/// calls `entry`. Nothing is checked: undefined behaviour may crash.
llvm::Expected<std::vector<std::string>>
runCompiled(mlir::FunctionOpInterface entry);

} // namespace assay

#endif // ASSAY_EXECUTE_JIT_H
