#include "assay/Execute/Tool.h"

#include "assay/Execute/CrashReport.h"
#include "assay/Execute/Shell.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"

#include <sys/wait.h>

using namespace mlir;

namespace assay {

static constexpr StringRef marker = "\n// -----\n";
static constexpr const char *splitFlag = " --split-input-file";

static bool hasCrashed(const ShellRun &run) {
  // A shell reports its child's signal as a status above 128.
  return WIFSIGNALED(run.status) || WEXITSTATUS(run.status) > 128 ||
         StringRef(run.errors).contains("Stack dump:") ||
         StringRef(run.errors).contains("LLVM ERROR");
}

void Tool::runBatch(const std::string &command, ArrayRef<std::string> inputs,
                    double seconds) {
  if (inputs.size() < 2)
    return;
  ShellRun run =
      runShell(command + splitFlag, llvm::join(inputs, marker), 2 * seconds);
  // Halving would wait for a hang again at every level.
  if (run.timedOut)
    return;
  SmallVector<StringRef> parts;
  StringRef(run.output).split(parts, marker.drop_front());
  if (hasCrashed(run) || parts.size() != inputs.size()) {
    runBatch(command, inputs.take_front(inputs.size() / 2), seconds);
    runBatch(command, inputs.drop_front(inputs.size() / 2), seconds);
    return;
  }
  for (auto [input, part] : llvm::zip(inputs, parts))
    if (!part.trim().empty())
      outputs[input] = part;
}

void Tool::prefetch(const std::string &command, ArrayRef<std::string> inputs,
                    double seconds) {
  outputs.clear();
  auto [known, isNew] = canSplit.try_emplace(command, false);
  if (isNew) {
    ShellRun probe =
        runShell(command + splitFlag,
                 ("module {}" + marker + "module {}\n").str(), seconds);
    known->second =
        probe.status == 0 && StringRef(probe.output).count(marker.trim()) == 1;
  }
  if (known->second)
    runBatch(command, inputs, seconds);
}

std::optional<std::string> Tool::prefetched(const std::string &input) const {
  auto known = outputs.find(input);
  return known == outputs.end() ? std::nullopt : std::optional(known->second);
}

bool Tool::isOfOtherRevision(const std::string &command, double seconds) {
  auto [known, isNew] = isForeign.try_emplace(command, false);
  if (isNew) {
    ShellRun probe = runShell(command + " --version", "", seconds);
    StringRef version = StringRef(probe.output).split("LLVM version ").second;
    StringRef ours = StringRef(LLVM_VERSION_STRING).rsplit('.').first;
    known->second = !version.empty() && !version.starts_with(ours);
  }
  return known->second;
}

static std::string firstError(StringRef errors) {
  for (StringRef line : llvm::split(errors, '\n'))
    if (line.contains("error: "))
      return abbreviate(line.split("error: ").second, 300);
  errors = errors.trim().split('\n').first;
  return errors.empty() ? "the tool failed, and did not say why"
                        : abbreviate(errors, 300);
}

ToolRun Tool::run(const std::string &command, const std::string &input,
                  double seconds) {
  if (std::optional<std::string> output = prefetched(input))
    return {std::nullopt, *output};
  ShellRun run = runShell(command, input, seconds);
  if (run.timedOut)
    return {Outcome::finding(Kind::Hang, {Reason::TimedOut},
                             "the tool did not finish in time")};
  if (hasCrashed(run)) {
    int code = WIFEXITED(run.status) ? WEXITSTATUS(run.status) : 0;
    return {describeCrash(code > 128 ? code - 128 : run.status, run.errors)};
  }
  if (run.status == 0)
    return {std::nullopt, run.output};

  std::string error = firstError(run.errors);
  ShellRun unverified = runShell(
      command + " --verify-each=false --mlir-print-op-generic", input, seconds);
  if (unverified.status == 0)
    return {std::nullopt, unverified.output, error};
  return {Outcome{Verdict::Declined, Kind::None, error}};
}

} // namespace assay
