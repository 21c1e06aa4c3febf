#include "assay/Execute/HostEngine.h"

#include "assay/Support/Config.h"
#include "assay/Support/Files.h"
#include "assay/Support/Source.h"
#include "llvm/Support/TargetSelect.h"

using namespace mlir;

namespace assay {

llvm::Expected<std::unique_ptr<ExecutionEngine>>
compileForHost(ModuleOp module, llvm::CodeGenOptLevel level,
               function_ref<llvm::Error(llvm::Module *)> transform) {
  llvm::InitializeNativeTarget();
  llvm::InitializeNativeTargetAsmPrinter();
  std::string folder = mlirLibraryDir;
  std::string libraries[] = {folder + "/libmlir_runner_utils.so",
                             folder + "/libmlir_c_runner_utils.so"};
  SmallVector<StringRef> paths(std::begin(libraries), std::end(libraries));
  std::string problem;
  ScopedDiagnosticHandler handler(
      module.getContext(),
      [&](Diagnostic &diagnostic) { problem += ": " + diagnostic.str(); });
  auto engine = ExecutionEngine::create(
      module, {.transformer = transform,
               .jitCodeGenOptLevel = level,
               .sharedLibPaths = paths,
               .enableGDBNotificationListener = false,
               .enablePerfNotificationListener = false});
  if (!engine)
    return makeError(
        "the JIT cannot compile this module: " +
        abbreviate(llvm::toString(engine.takeError()) + problem, 400));
  return engine;
}

} // namespace assay
