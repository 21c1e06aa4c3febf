#include "assay/Execute/Run.h"

#include "assay/Execute/Engine.h"

using namespace mlir;

namespace assay {

char RunError::ID = 0;

/// The function of that name in `module`, or else in a module inside it.
static FunctionOpInterface findEntry(ModuleOp module, StringRef name) {
  if (auto function = module.lookupSymbol<FunctionOpInterface>(name))
    return function;
  for (ModuleOp inner : module.getOps<ModuleOp>())
    if (auto function = findEntry(inner, name))
      return function;
  return nullptr;
}

llvm::Expected<FunctionOpInterface> findFunctionToRun(ModuleOp module,
                                                      StringRef name) {
  FunctionOpInterface entry = findEntry(module, name);
  if (!entry || entry.isExternal())
    return llvm::make_error<RunError>(
        RunError::Usage, "there is no function @" + name +
                             " with a body; --entry names another");
  return entry;
}

llvm::Expected<std::vector<std::string>> runFunction(const Registry &registry,
                                                     ModuleOp module,
                                                     const RunOptions &options,
                                                     raw_ostream &output) {
  FunctionOpInterface entry;
  if (auto error = findFunctionToRun(module, options.entry).moveInto(entry))
    return error;
  if (entry.getNumArguments() != 0)
    return llvm::make_error<RunError>(
        RunError::Usage,
        "@" + options.entry +
            " takes arguments, so it cannot be run alone; "
            "give --input for each, or let `assay check` draw them");
  std::unique_ptr<Engine> engine =
      options.engine == RunOptions::Jit
          ? makeJitEngine(registry)
          : makeInterpreterEngine(registry, options);
  return engine->run(entry, output);
}

} // namespace assay
