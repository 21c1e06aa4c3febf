// For benchmarks that time a whole command.

#ifndef ASSAY_BENCH_MACHINERY_COMMANDS_H
#define ASSAY_BENCH_MACHINERY_COMMANDS_H

#include "assay/Execute/Shell.h"
#include "assay/Support/Config.h"
#include "assay/Support/Files.h"
#include "bench/Harness.h"
#include "llvm/Support/FileSystem.h"

namespace assay::bench {

inline std::string stockTool(const char *name) {
  return shellQuote(std::string(mlirToolsDir) + "/" + name);
}

inline std::string assayTool() {
  std::string self = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  return shellQuote(self.substr(0, self.rfind('/')) + "/assay");
}

/// It is an error if `command` fails.
inline void timeCommand(Meter &meter, const std::string &command,
                        const std::string &input) {
  for (auto iteration : meter.state) {
    ShellRun run;
    meter.time([&] { run = runShell(command, input, 120); });
    if (run.status != 0)
      return meter.state.SkipWithError(run.errors.c_str());
  }
}

} // namespace assay::bench

#endif // ASSAY_BENCH_MACHINERY_COMMANDS_H
