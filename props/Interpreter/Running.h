// Running a module's `@main` on a machine that a test can set up and inspect.

#ifndef ASSAY_PROPS_INTERPRETER_RUNNING_H
#define ASSAY_PROPS_INTERPRETER_RUNNING_H

#include "assay/Interpreter/Semantics.h"
#include "props/Support/Testing.h"

namespace assay::test {

/// The semantics of the built-in dialects.
const Semantics &builtInSemantics();

struct MainRun {
  /// The results as `assay run` shows them, or why there are none.
  std::string text;
  Data results;
  /// Its ops are gone.
  std::optional<Fault> fault;
};

MainRun runMain(const std::string &module,
                llvm::function_ref<void(Machine &)> setUp = nullptr,
                const Semantics &semantics = builtInSemantics());

/// A module whose `@main` is `body`, which must define `%r` of `type`.
std::string mainOf(const std::string &type, const std::string &body);

/// What that gives, with `rest` beside it in the module.
inline std::string resultOf(const std::string &type, const std::string &body,
                            const std::string &rest = "") {
  return runMain(rest + "\n" + mainOf(type, body)).text;
}

/// What `body` writes to the standard output of a child process. Nothing if it
/// returns false, crashes or hangs.
std::optional<std::string> outputOfChild(llvm::function_ref<bool()> body);

} // namespace assay::test

#endif // ASSAY_PROPS_INTERPRETER_RUNNING_H
