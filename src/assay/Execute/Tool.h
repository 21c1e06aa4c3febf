// Someone's own `opt`, run as a shell command.

#ifndef ASSAY_EXECUTE_TOOL_H
#define ASSAY_EXECUTE_TOOL_H

#include "assay/Check/Outcome.h"
#include "assay/Support/Source.h"
#include "llvm/ADT/StringMap.h"

namespace assay {

struct ToolRun {
  /// Set if there is no output to look at.
  std::optional<Outcome> failure;
  std::string output;
  /// If the tool failed, its message. `output` is then what it made with its
  /// verifier off.
  std::string error;
};

class Tool {
public:
  /// Runs all `inputs` in one process, if the tool takes `--split-input-file`.
  /// A crash or a hang is left for `run`, which then blames the right one.
  void prefetch(const std::string &command, llvm::ArrayRef<std::string> inputs,
                double seconds);
  /// What the last `prefetch` got for `input`, if anything.
  std::optional<std::string> prefetched(const std::string &input) const;
  ToolRun run(const std::string &command, const std::string &input,
              double seconds);
  /// Whether it says that it was built on another release of LLVM.
  bool isOfOtherRevision(const std::string &command, double seconds);

private:
  void runBatch(const std::string &command, llvm::ArrayRef<std::string> inputs,
                double seconds);
  /// Runs the `inputs` that have failed again, with the verifier off.
  void rerunBatch(const std::string &command,
                  llvm::ArrayRef<std::string> inputs,
                  llvm::ArrayRef<std::string> errors, double seconds);

  /// By input.
  llvm::StringMap<ToolRun> runs;
  /// By command: whether it can split its input, and is of another revision.
  llvm::StringMap<bool> canSplit, isForeign;
};

} // namespace assay

#endif // ASSAY_EXECUTE_TOOL_H
