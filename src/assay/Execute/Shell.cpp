#include "assay/Execute/Shell.h"

#include "assay/Execute/Channel.h"
#include "assay/Support/Clock.h"
#include "llvm/Support/Errno.h"

#include <csignal>
#include <cstdlib>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace assay {

bool ShellRun::hasNotStarted() const {
  return WIFEXITED(status) &&
         (WEXITSTATUS(status) == 126 || WEXITSTATUS(status) == 127);
}

/// Has the kernel kill this process group once the other end of the pipe
/// closes. The signal for a parent's death reaches the shell alone, and would
/// leave a tool that hangs in `a | b` running for ever.
static void dieWithWriterOf(int readEnd) {
  fcntl(readEnd, F_SETFD, 0);
  fcntl(readEnd, F_SETOWN, -getpid());
  fcntl(readEnd, F_SETSIG, SIGKILL);
  fcntl(readEnd, F_SETFL, O_ASYNC);
}

ShellRun runShell(const std::string &command, llvm::StringRef input,
                  double seconds) {
  int files[] = {makeMemoryFile(input), makeMemoryFile(), makeMemoryFile()};
  int lifeline[] = {-1, -1};
  pid_t pid = pipe2(lifeline, O_CLOEXEC) == 0 ? fork() : -1;
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
    dieWithWriterOf(lifeline[0]);
    for (int standard : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      dup2(files[standard], standard);
    // Naming the frames of a crash takes an LLVM tool most of a second.
    setenv("LLVM_DISABLE_SYMBOLIZATION", "1", /*replace=*/0);
    execl("/bin/sh", "sh", "-c", command.c_str(), nullptr);
    _exit(127);
  }

  ShellRun run;
  run.status = W_EXITCODE(127, 0);
  double deadline = steadySeconds() + seconds;
  while (pid > 0 && waitpid(pid, &run.status, WNOHANG) == 0) {
    if (steadySeconds() > deadline) {
      run.timedOut = true;
      kill(-pid, SIGKILL);
    }
    usleep(500);
  }
  run.output = readMemoryFile(files[1]);
  run.errors = readMemoryFile(files[2]);
  // What a command leaves in the background, such as a server, may stay.
  fcntl(lifeline[0], F_SETFL, 0);
  for (int file : {files[0], files[1], files[2], lifeline[0], lifeline[1]})
    close(file);
  return run;
}

} // namespace assay
