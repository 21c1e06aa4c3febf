// Running one function for its results, in this process.

#ifndef ASSAY_EXECUTE_RUN_H
#define ASSAY_EXECUTE_RUN_H

#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/Error.h"

namespace assay {

class Registry;

struct RunOptions {
  enum Engine { Interpreter, Jit };

  /// It must take no arguments.
  std::string entry = "main";
  Engine engine = Interpreter;
  uint64_t fuel = UINT64_MAX;
  uint64_t memoryBytes = uint64_t(1) << 30;
};

/// Why a function gave no results.
class RunError : public llvm::ErrorInfo<RunError> {
public:
  enum Cause {
    /// There is no such function, or it takes arguments.
    Usage,
    /// It is undefined, or it aborted.
    Program,
    /// An unsupported op, or a limit.
    Engine,
  };

  RunError(Cause cause, const llvm::Twine &message)
      : cause(cause), text(message.str()) {}
  void log(llvm::raw_ostream &stream) const override { stream << text; }
  std::error_code convertToErrorCode() const override {
    return llvm::inconvertibleErrorCode();
  }

  static char ID; // NOLINT(readability-identifier-naming): LLVM looks for it.
  Cause cause;
  std::string text;
};

/// Gives each result as text; a tuple counts as its leaves. The interpreter
/// prints to `output`, and compiled code to the process's standard output.
llvm::Expected<std::vector<std::string>> runFunction(const Registry &registry,
                                                     mlir::ModuleOp module,
                                                     const RunOptions &options,
                                                     llvm::raw_ostream &output);

/// The same on the registry of the process.
llvm::Expected<std::vector<std::string>> runFunction(mlir::ModuleOp module,
                                                     const RunOptions &options,
                                                     llvm::raw_ostream &output);

/// Upstream's passes that take `module` to the `llvm` dialect.
std::string stockLowering(mlir::ModuleOp module);

} // namespace assay

#endif // ASSAY_EXECUTE_RUN_H
