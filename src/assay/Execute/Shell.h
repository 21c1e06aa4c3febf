#ifndef ASSAY_EXECUTE_SHELL_H
#define ASSAY_EXECUTE_SHELL_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace assay {

struct ShellRun {
  /// Whether the shell could not find the command, or not run it.
  bool hasNotStarted() const;

  /// As `waitpid` gives it.
  int status = 0;
  bool timedOut = false;
  std::string output, errors;
};

/// Runs a command of the user's with `sh`, and kills all of it after `seconds`.
ShellRun runShell(const std::string &command, llvm::StringRef input,
                  double seconds);

} // namespace assay

#endif // ASSAY_EXECUTE_SHELL_H
