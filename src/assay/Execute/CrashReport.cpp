#include "assay/Execute/CrashReport.h"

#include "assay/Check/FailureSignature.h"
#include "assay/Support/Source.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

#include <csignal>
#include <cstring>
#include <sys/wait.h>

using namespace llvm;

namespace assay {

/// The function that a line of a stack names, without its parameters.
static std::string frameName(StringRef line) {
  size_t start = line.find("(_Z");
  if (start == StringRef::npos)
    return "";
  std::string name = demangle(line.drop_front(start + 1).split('+').first);
  return abbreviate(StringRef(name).split('(').first, 120);
}

static std::string describeEnd(int status) {
  if (!WIFSIGNALED(status))
    return "exit status " + std::to_string(WEXITSTATUS(status));
  const char *name = sigabbrev_np(WTERMSIG(status));
  return std::string("SIG") + (name ? name : "RT");
}

/// The first line in which an assertion, LLVM or a sanitizer says what is
/// wrong.
static std::string findLastWords(StringRef output) {
  for (StringRef line : split(output, '\n'))
    for (StringRef mark : {"Assertion", "LLVM ERROR", "UNREACHABLE",
                           "SUMMARY:", "terminate called", "runtime error"})
      if (line.contains(mark))
        return abbreviate(line.substr(line.find(mark)), 200);
  return "";
}

static constexpr StringLiteral killed = "killed";

/// Whether a process ended as it does when another tells it to.
static bool wasKilled(int status) {
  return WIFSIGNALED(status) &&
         is_contained({SIGKILL, SIGTERM, SIGINT, SIGHUP}, WTERMSIG(status));
}

bool mayBeAccident(const Outcome &outcome) {
  return outcome.why.code == Reason::TimedOut ||
         outcome.why == Reason{Reason::Crashed, killed.str()};
}

Outcome describeCrash(int status, StringRef output) {
  output = output.take_back(1 << 16);
  std::string words = findLastWords(output);
  // The signal is no part of the reason: one corruption of memory ends in any
  // of several.
  Outcome outcome =
      Outcome::finding(Kind::Crash, {Reason::Crashed, gistOfMessage(words)},
                       describeEnd(status));
  if (!words.empty())
    outcome.reason += ": " + words;
  else if (wasKilled(status))
    outcome.why.subject = killed;
  constexpr unsigned mostFrames = 4;
  unsigned frames = 0;
  for (StringRef line : split(output, '\n'))
    if (std::string name = frameName(line);
        !name.empty() && frames++ < mostFrames)
      outcome.details += "in " + name + "\n";
  return outcome;
}

} // namespace assay
