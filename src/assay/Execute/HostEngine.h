#ifndef ASSAY_EXECUTE_HOSTENGINE_H
#define ASSAY_EXECUTE_HOSTENGINE_H

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "mlir/IR/BuiltinOps.h"

namespace assay {

/// Compiles a module of the `llvm` dialect for this machine, with the runner
/// libraries, after `transform` if that is set. An error has the diagnostics.
llvm::Expected<std::unique_ptr<mlir::ExecutionEngine>>
compileForHost(mlir::ModuleOp module, llvm::CodeGenOptLevel level,
               llvm::function_ref<llvm::Error(llvm::Module *)> transform = {});

} // namespace assay

#endif // ASSAY_EXECUTE_HOSTENGINE_H
