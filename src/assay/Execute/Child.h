#ifndef ASSAY_EXECUTE_CHILD_H
#define ASSAY_EXECUTE_CHILD_H

#include "assay/Check/Outcome.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <sys/types.h>

namespace assay {

/// What a child is doing, in memory that outlasts it.
struct Stage {
  enum Kind {
    Reading,
    InPass,
    /// In a pass that is not under test, which an invariant runs.
    InPeer,
    Checking
  };

  /// In the child. A pass may take `limit` seconds of processor time.
  void enter(Kind next, llvm::StringRef name = "", double limit = 0);

  Kind kind;
  char pass[128];
  /// On the steady clock, in seconds: when a pass that sleeps has hung.
  double deadline;
  /// What the pass was given.
  double seconds;
  /// The stack at a crash, from the signal handler outwards.
  void *frames[24];
  int depth;
};

/// A forked process, and the story of its death.
class Child {
public:
  /// Starts a child that runs `serve` with its end of the socket.
  Child(uint64_t addressSpace, llvm::function_ref<void(int, Stage &)> serve);
  Child(const Child &) = delete;
  ~Child();

  int socket() const { return parentEnd; }
  bool isOverdue() const;
  Stage::Kind doing() const { return stage->kind; }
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

} // namespace assay

#endif // ASSAY_EXECUTE_CHILD_H
