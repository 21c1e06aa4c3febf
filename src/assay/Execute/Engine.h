#ifndef ASSAY_EXECUTE_ENGINE_H
#define ASSAY_EXECUTE_ENGINE_H

#include "assay/Execute/Run.h"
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

/// Sees undefined behaviour, and stops at the limits of `options`.
std::unique_ptr<Engine> makeInterpreterEngine(const Registry &registry,
                                              const RunOptions &options);

/// Lowers a copy of the module with trusted passes, and compiles it. Nothing is
/// checked: undefined behaviour may crash. It prints to standard output.
std::unique_ptr<Engine> makeJitEngine(const Registry &registry);

} // namespace assay

#endif // ASSAY_EXECUTE_ENGINE_H
