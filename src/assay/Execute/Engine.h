#ifndef ASSAY_EXECUTE_ENGINE_H
#define ASSAY_EXECUTE_ENGINE_H

#include "assay/Execute/Run.h"
#include "assay/Interpreter/Machine.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace assay {

/// A way to run a function.
class Engine {
public:
  virtual ~Engine() = default;

  /// Calls `entry`, which takes no arguments, and gives each result as text.
  virtual llvm::Expected<std::vector<std::string>>
  run(mlir::FunctionOpInterface entry, llvm::raw_ostream &output) = 0;
};

/// The function of that name with a body, in `module` or in a module inside it.
llvm::Expected<mlir::FunctionOpInterface>
findFunctionToRun(mlir::ModuleOp module, llvm::StringRef name);

/// Answers external calls by how often each function has been called. The
/// `RESULT` of stored cases depends on these answers.
Machine::ExternalCall answerExternalCalls();

/// The `RunError` for an interpreted run that has ended early.
llvm::Error describeRunFault(const Fault &fault);

/// Sees undefined behaviour, and stops at the limits of `options`.
std::unique_ptr<Engine> makeInterpreterEngine(const Registry &registry,
                                              const RunOptions &options);

/// Lowers a copy of the module with trusted passes, and compiles it. Nothing is
/// checked: undefined behaviour may crash. It prints to standard output.
std::unique_ptr<Engine> makeJitEngine(const Registry &registry);

} // namespace assay

#endif // ASSAY_EXECUTE_ENGINE_H
