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
static constexpr const char *unverifiedFlags =
    " --verify-each=false --mlir-print-op-generic";

static bool hasCrashed(const ShellRun &run) {
  // A shell reports its child's signal as a status above 128.
  return WIFSIGNALED(run.status) || WEXITSTATUS(run.status) > 128 ||
         StringRef(run.errors).contains("Stack dump:") ||
         StringRef(run.errors).contains("LLVM ERROR");
}

static std::string firstError(StringRef errors) {
  for (StringRef line : llvm::split(errors, '\n'))
    if (line.contains("error: "))
      return abbreviate(line.split("error: ").second, 300);
  errors = errors.trim().split('\n').first;
  return errors.empty() ? "the tool failed, and did not say why"
                        : abbreviate(errors, 300);
}

/// What `run` has made of each of `count` inputs. Empty if it cannot be told.
static SmallVector<StringRef> partsOf(const ShellRun &run, size_t count) {
  SmallVector<StringRef> parts;
  StringRef(run.output).split(parts, marker.drop_front());
  if (run.timedOut || hasCrashed(run) || parts.size() != count)
    parts.clear();
  return parts;
}

/// The first error that is placed in these lines of the input, if any is.
static std::string errorWithin(StringRef errors, size_t first, size_t end) {
  for (StringRef message : llvm::split(errors, '\n'))
    if (size_t line = 0; message.consume_front("<stdin>:") &&
                         !message.consumeInteger(10, line) && line >= first &&
                         line < end && message.contains("error: "))
      return firstError(message);
  return "";
}

/// The end of a run that has failed with `error`, and has given `unverified`
/// with its verifier off.
static ToolRun failedRun(std::string error, StringRef unverified) {
  if (unverified.trim().empty())
    return {Outcome{Verdict::Declined, Kind::None, std::move(error)}};
  return {std::nullopt, unverified.str(), std::move(error)};
}

void Tool::rerunBatch(const std::string &command, ArrayRef<std::string> inputs,
                      ArrayRef<std::string> errors, double seconds) {
  if (inputs.empty())
    return;
  ShellRun run = runShell(command + splitFlag + unverifiedFlags,
                          llvm::join(inputs, marker), 2 * seconds);
  for (auto [input, error, part] :
       llvm::zip(inputs, errors, partsOf(run, inputs.size())))
    runs[input] = failedRun(error, part);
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
  SmallVector<StringRef> parts = partsOf(run, inputs.size());
  if (parts.empty()) {
    runBatch(command, inputs.take_front(inputs.size() / 2), seconds);
    runBatch(command, inputs.drop_front(inputs.size() / 2), seconds);
    return;
  }
  std::vector<std::string> failures, errors;
  size_t line = 1;
  for (auto [input, part] : llvm::zip(inputs, parts)) {
    size_t first = line;
    line += llvm::count(input, '\n') + marker.count('\n');
    if (!part.trim().empty()) {
      runs[input] = {std::nullopt, part.str()};
    } else if (std::string error = errorWithin(run.errors, first, line);
               !error.empty()) {
      failures.push_back(input);
      errors.push_back(std::move(error));
    }
  }
  rerunBatch(command, failures, errors, seconds);
}

void Tool::prefetch(const std::string &command, ArrayRef<std::string> inputs,
                    double seconds) {
  runs.clear();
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
  auto known = runs.find(input);
  if (known == runs.end() || known->second.failure ||
      !known->second.error.empty())
    return std::nullopt;
  return known->second.output;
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

ToolRun Tool::run(const std::string &command, const std::string &input,
                  double seconds) {
  if (auto known = runs.find(input); known != runs.end())
    return known->second;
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

  ShellRun unverified = runShell(command + unverifiedFlags, input, seconds);
  return failedRun(firstError(run.errors),
                   unverified.status == 0 ? StringRef(unverified.output) : "");
}

} // namespace assay
