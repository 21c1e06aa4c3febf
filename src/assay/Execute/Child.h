#ifndef ASSAY_EXECUTE_CHILD_H
#define ASSAY_EXECUTE_CHILD_H

#include "assay/Check/Outcome.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <sys/types.h>

namespace assay {

/// Sends and receives whole messages on a socket. Both fail once it is closed.
bool sendMessage(int socket, llvm::StringRef message);
bool receiveMessage(int socket, std::string &message);

/// What a child is doing, in memory that outlasts it.
struct Stage {
  enum Kind { Reading, InPass, Checking };

  /// In the child. A pass may take `seconds` of processor time.
  void enter(Kind next, llvm::StringRef name = "", double seconds = 0);

  Kind kind;
  char pass[128];
  /// On the steady clock, in seconds: when a pass that sleeps has hung.
  double deadline;
};

double steadySeconds();

/// A forked process, and the story of its death.
class Child {
public:
  /// Starts a child that runs `serve` with its end of the socket.
  Child(uint64_t addressSpace, llvm::function_ref<void(int, Stage &)> serve);
  Child(const Child &) = delete;
  ~Child();

  int socket() const { return parentEnd; }
  bool isOverdue() const;
  /// Ends the child if need be, and blames what it was doing.
  Outcome postMortem();

private:
  int reap();

  pid_t pid = -1;
  int parentEnd = -1;
  /// Its standard output and error.
  int log = -1;
  Stage *stage = nullptr;
};

/// A finding for a process that ended with wait status `status` and wrote
/// `output`.
Outcome describeCrash(int status, llvm::StringRef output);

/// A file in memory, and everything in one.
int makeMemoryFile(llvm::StringRef contents = "");
std::string readMemoryFile(int file);

} // namespace assay

#endif // ASSAY_EXECUTE_CHILD_H
