#include "assay/Execute/Child.h"

#include "assay/Execute/Channel.h"
#include "assay/Execute/CrashReport.h"
#include "assay/Support/Clock.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Compiler.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"

#include <csignal>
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

static bool isTimed(Stage::Kind kind) {
  return kind == Stage::InPass || kind == Stage::InPeer;
}

// A hang is measured in processor time, so that a busy machine makes none.
void Stage::enter(Kind next, StringRef name, double limit) {
  if (!isTimed(kind) && !isTimed(next)) {
    kind = next;
    return;
  }
  constexpr double patience = 6;
  seconds = limit;
  deadline = steadySeconds() + patience * seconds;
  *llvm::copy(name.take_front(sizeof pass - 1), pass) = 0;
  kind = next;
  auto micros = static_cast<int64_t>(seconds * 1e6);
  itimerval timer{{}, {micros / 1000000, micros % 1000000}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

/// In a child, for its signal handler.
static Stage *ownStage = nullptr;

static void keepStackAndDie(int signal) {
  ownStage->depth = backtrace(ownStage->frames, std::size(ownStage->frames));
  raise(signal);
}

/// Keeps the stack when the child crashes.
static void catchCrashes(Stage &stage) {
  ownStage = &stage;
  static char stack[1 << 16]; // For when the real one has overflowed.
  stack_t alternate{stack, 0, sizeof stack};
  sigaltstack(&alternate, nullptr);
  struct sigaction action{};
  action.sa_handler = keepStackAndDie;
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

static void becomeChild(int log, Stage &stage, uint64_t addressSpace) {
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
    catchCrashes(stage);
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
    becomeChild(log, *stage, addressSpace);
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
  return isTimed(stage->kind) && steadySeconds() > stage->deadline;
}

Outcome Child::postMortem() {
  bool wasOverdue = isOverdue();
  int status = reap();
  Outcome outcome =
      describeCrash(status, readMemoryFile(log),
                    ArrayRef(stage->frames).take_front(stage->depth));
  if (wasOverdue || (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF))
    outcome = Outcome::finding(Kind::Hang, {Reason::TimedOut},
                               "the pass did not finish in time");
  if (stage->kind == Stage::InPass) {
    outcome.pass = stage->pass;
    return outcome;
  }
  bool wasReading = stage->kind == Stage::Reading;
  outcome.verdict = wasReading ? Verdict::Unreadable : Verdict::Inconclusive;
  outcome.kind = Kind::None;
  outcome.why = {Reason::CheckerCrashed};
  outcome.reason = (wasReading ? "reading the module crashed: "
                               : "Assay's own checker crashed: ") +
                   outcome.reason;
  return outcome;
}

} // namespace assay
