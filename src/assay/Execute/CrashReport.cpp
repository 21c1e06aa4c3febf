#include "assay/Execute/CrashReport.h"

#include "assay/Check/FailureSignature.h"
#include "assay/Support/Source.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <sys/wait.h>

using namespace llvm;

namespace assay {

static std::string withoutParameters(StringRef symbol) {
  return abbreviate(StringRef(demangle(symbol)).split('(').first, 120);
}

/// The function that a line of a printed stack names.
static std::string frameName(StringRef line) {
  size_t start = line.find("(_Z");
  if (start == StringRef::npos)
    return "";
  return withoutParameters(line.drop_front(start + 1).split('+').first);
}

/// The function at `address` or, if it is not exported, its file and offset.
/// Empty for the C library's own, through which every `abort` goes.
static std::string lookUpFrame(void *address) {
  Dl_info found{}, libc{};
  dladdr(reinterpret_cast<void *>(&sigabbrev_np), &libc);
  if (!dladdr(address, &found) || found.dli_fbase == libc.dli_fbase)
    return "";
  if (found.dli_sname)
    return withoutParameters(found.dli_sname);
  auto offset =
      static_cast<char *>(address) - static_cast<char *>(found.dli_fbase);
  return formatv("{0}+{1:x}", sys::path::filename(found.dli_fname), offset);
}

/// A fork has the addresses of its parent. To look one up in libMLIR takes a
/// millisecond, so names are kept.
static std::string frameName(void *address) {
  static thread_local DenseMap<void *, std::string> names;
  auto [name, isNew] = names.try_emplace(address);
  if (isNew)
    name->second = lookUpFrame(address);
  return name->second;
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

Outcome describeCrash(int status, StringRef output, ArrayRef<void *> stack) {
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
  constexpr unsigned mostFrames = 6;
  unsigned frames = 0;
  auto addFrame = [&](const std::string &name) {
    if (!name.empty() && frames++ < mostFrames)
      outcome.details += "in " + name + "\n";
  };
  for (StringRef line : split(output, '\n'))
    addFrame(frameName(line));
  for (void *address : stack.drop_front(!stack.empty()))
    addFrame(frameName(address));
  return outcome;
}

} // namespace assay
