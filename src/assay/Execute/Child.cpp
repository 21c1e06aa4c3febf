#include "assay/Execute/Child.h"

#include "assay/Support/Source.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <chrono>
#include <csignal>
#include <cstring>
#include <execinfo.h>
#include <fcntl.h>
#include <fstream>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace assay {

bool sendMessage(int socket, StringRef message) {
  uint64_t size = message.size();
  std::string framed(reinterpret_cast<char *>(&size), sizeof size);
  framed += message;
  for (StringRef rest = framed; !rest.empty();) {
    ssize_t sent = sys::RetryAfterSignal(-1, send, socket, rest.data(),
                                         rest.size(), MSG_NOSIGNAL);
    if (sent <= 0)
      return false;
    rest = rest.drop_front(sent);
  }
  return true;
}

static bool receiveAll(int socket, char *into, size_t size) {
  while (size > 0) {
    ssize_t got = sys::RetryAfterSignal(-1, read, socket, into, size);
    if (got <= 0)
      return false;
    into += got;
    size -= got;
  }
  return true;
}

bool receiveMessage(int socket, std::string &message) {
  uint64_t size = 0;
  if (!receiveAll(socket, reinterpret_cast<char *>(&size), sizeof size) ||
      size >> 36)
    return false;
  message.resize(size);
  return receiveAll(socket, message.data(), size);
}

double steadySeconds() {
  return std::chrono::duration<double>(
             std::chrono::steady_clock::now().time_since_epoch())
      .count();
}

// A hang is measured in processor time, so that a busy machine makes none.
void Stage::enter(Kind next, StringRef name, double seconds) {
  if (kind != InPass && next != InPass) {
    kind = next;
    return;
  }
  constexpr double patience = 6;
  deadline = steadySeconds() + patience * seconds;
  *llvm::copy(name.take_front(sizeof pass - 1), pass) = 0;
  kind = next;
  auto micros = static_cast<int64_t>(seconds * 1e6);
  itimerval timer{{}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

int makeMemoryFile(StringRef contents) {
  int file = memfd_create("assay", MFD_CLOEXEC);
  raw_fd_ostream stream(file, /*shouldClose=*/false);
  stream << contents;
  stream.seek(0);
  return file;
}

std::string readMemoryFile(int file) {
  std::string contents(std::max<off_t>(lseek(file, 0, SEEK_END), 0), '\0');
  lseek(file, 0, SEEK_SET);
  receiveAll(file, contents.data(), contents.size());
  return contents;
}

static void printStackAndDie(int signal) {
  void *frames[24];
  backtrace_symbols_fd(frames, backtrace(frames, std::size(frames)),
                       STDERR_FILENO);
  raise(signal);
}

/// Prints a stack when the child crashes, unless a sanitizer will.
static void catchCrashes() {
  static char stack[1 << 16]; // For when the real one has overflowed.
  stack_t alternate{stack, 0, sizeof stack};
  sigaltstack(&alternate, nullptr);
  struct sigaction action{};
  action.sa_handler = printStackAndDie;
  action.sa_flags = SA_ONSTACK | SA_RESETHAND | SA_NODEFER;
  for (int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    sigaction(signal, &action, nullptr);
  void *frame = nullptr;
  backtrace(&frame, 1); // The first call allocates, which a handler must not.
}

static void limitAddressSpace(uint64_t more) {
  uint64_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  rlimit limit{};
  getrlimit(RLIMIT_AS, &limit);
  limit.rlim_cur =
      std::min<rlim_t>(limit.rlim_cur, pages * getpagesize() + more);
  setrlimit(RLIMIT_AS, &limit);
}

static void becomeChild(int log, uint64_t addressSpace) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setpgid(0, 0); // Ctrl-C is for the parent, and a kill takes our tools too.
  std::signal(SIGINT, SIG_DFL);
  std::signal(SIGTERM, SIG_DFL);
  std::signal(SIGPROF, SIG_DFL);
  rlimit noCore{0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
  dup2(log, STDOUT_FILENO);
  dup2(log, STDERR_FILENO);
  if (!LLVM_ADDRESS_SANITIZER_BUILD) {
    catchCrashes();
    limitAddressSpace(addressSpace);
  }
}

Child::Child(uint64_t addressSpace, function_ref<void(int, Stage &)> serve)
    : log(makeMemoryFile()) {
  int ends[2] = {-1, -1};
  void *shared = mmap(nullptr, sizeof(Stage), PROT_READ | PROT_WRITE,
                      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  outs().flush();
  std::fflush(nullptr);
  if (shared != MAP_FAILED &&
      socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0)
    pid = fork();
  if (pid < 0) {
    errs() << "assay: cannot start a process: " << sys::StrError() << "\n";
    std::exit(2);
  }
  stage = static_cast<Stage *>(shared);
  close(ends[pid == 0 ? 0 : 1]);
  parentEnd = ends[0];
  if (pid == 0) {
    becomeChild(log, addressSpace);
    serve(ends[1], *stage);
    _exit(0);
  }
}

int Child::reap() {
  int status = 0;
  if (pid > 0) {
    kill(pid, SIGKILL);
    kill(-pid, SIGKILL);
    sys::RetryAfterSignal(-1, waitpid, std::exchange(pid, -1), &status, 0);
  }
  return status;
}

Child::~Child() {
  reap();
  close(parentEnd);
  close(log);
  munmap(stage, sizeof(Stage));
}

bool Child::isOverdue() const {
  return stage->kind == Stage::InPass && steadySeconds() > stage->deadline;
}

/// The function that a line of a stack names, without its parameters.
static std::string frameName(StringRef line) {
  size_t start = line.find("(_Z");
  if (start == StringRef::npos)
    return "";
  std::string name = demangle(line.drop_front(start + 1).split('+').first);
  return abbreviate(StringRef(name).split('(').first, 120);
}

Outcome describeCrash(int status, StringRef output) {
  Outcome outcome = Outcome::finding(
      Kind::Crash,
      WIFSIGNALED(status)
          ? std::string("SIG") + (sigabbrev_np(WTERMSIG(status))
                                      ? sigabbrev_np(WTERMSIG(status))
                                      : "RT")
          : "exit status " + std::to_string(WEXITSTATUS(status)));
  std::string message;
  unsigned frames = 0;
  for (StringRef line : split(output.take_back(1 << 16), '\n')) {
    for (StringRef mark : {"Assertion", "LLVM ERROR", "UNREACHABLE",
                           "SUMMARY:", "terminate called", "runtime error"})
      if (message.empty() && line.contains(mark))
        message = ": " + abbreviate(line.substr(line.find(mark)), 200);
    constexpr unsigned mostFrames = 4;
    if (std::string name = frameName(line);
        !name.empty() && frames++ < mostFrames)
      outcome.details += "in " + name + "\n";
  }
  outcome.reason += message;
  return outcome;
}

Outcome Child::postMortem() {
  bool wasOverdue = isOverdue();
  int status = reap();
  Outcome outcome = describeCrash(status, readMemoryFile(log));
  if (wasOverdue || (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF))
    outcome = Outcome::finding(Kind::Hang, "the pass did not finish in time");
  if (stage->kind == Stage::InPass) {
    outcome.pass = stage->pass;
    return outcome;
  }
  bool wasReading = stage->kind == Stage::Reading;
  outcome.verdict = wasReading ? Verdict::Unreadable : Verdict::Inconclusive;
  outcome.kind = Kind::None;
  outcome.reason = (wasReading ? "reading the module crashed: "
                               : "Assay's own checker crashed: ") +
                   outcome.reason;
  return outcome;
}

} // namespace assay
