#include "assay/Execute/Shell.h"

#include "llvm/Support/Errno.h"

#include <csignal>
#include <cstdlib>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace assay {

ShellRun runShell(const std::string &command, llvm::StringRef input,
                  double seconds) {
  int files[] = {makeMemoryFile(input), makeMemoryFile(), makeMemoryFile()};
  pid_t pid = fork();
  if (pid == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setpgid(0, 0);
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
  for (int file : files)
    close(file);
  return run;
}

} // namespace assay
