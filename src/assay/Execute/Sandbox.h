#ifndef ASSAY_EXECUTE_SANDBOX_H
#define ASSAY_EXECUTE_SANDBOX_H

#include "assay/Execute/Request.h"

#include <deque>

namespace assay {

class Child;

/// Runs requests in a child process, so that a crash or a hang is a result like
/// any other. The child is a fork: it knows every pass, dialect, op and target
/// that this process knew when it started. It lives on from request to request.
class Sandbox {
public:
  /// `environment` must outlive this. Once `isInterrupted` says so, nothing is
  /// waited for: what has no answer yet is inconclusive.
  explicit Sandbox(const Environment &environment,
                   std::function<bool()> isInterrupted = {});
  /// One that starts as `other` does, and so costs no loading of dialects.
  /// `environment` must have the same registry.
  Sandbox(const Environment &environment, const Sandbox &other);
  ~Sandbox();

  Answer run(Request request);

  /// Starts `requests`, whose results `receive` then gives in order. The
  /// earlier ones must all have been received.
  void submit(std::vector<Request> requests);
  Answer receive();
  bool isBusy() const { return !pending.empty(); }

  /// One of the busy `sandboxes` whose `receive` will not wait; null if there
  /// is none after `seconds`, or if a signal came.
  static Sandbox *waitForAny(llvm::ArrayRef<Sandbox *> sandboxes,
                             double seconds);

private:
  /// Sends what is pending, or with a worker for each case only the first.
  void send(bool isolatesFirst = false);
  std::optional<Answer> read();
  Answer explainDeath();
  Answer retryRefusal();
  /// Moves on from the first pending request, which has given `result`.
  Answer settle(Answer result);

  const Environment &environment;
  std::function<bool()> isInterrupted;
  /// Loaded here, once, so that each new child starts warm.
  std::shared_ptr<mlir::MLIRContext> context;
  std::unique_ptr<Child> child;
  std::deque<Request> pending;
  /// How many requests the child has been sent, and how many it has answered.
  uint64_t sent = 0, answered = 0;
  uint64_t refusals = 0;
  /// Set once a case has been seen to depend on those before it.
  bool needsWorkerPerCase = false;
};

} // namespace assay

#endif // ASSAY_EXECUTE_SANDBOX_H
