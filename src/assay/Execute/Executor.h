// Running `Job`s. Assay itself uses Sandbox.h, to which src/released
// translates.

#ifndef ASSAY_EXECUTE_EXECUTOR_H
#define ASSAY_EXECUTE_EXECUTOR_H

#include "assay/Execute/Job.h"

#include <deque>

namespace assay {

class Sandbox;

/// Runs jobs in a child process, so that a crash or a hang is a result like any
/// other. The child is a fork: it knows every pass, dialect, op and target that
/// this process knew when it started. It lives on from job to job.
class Executor {
public:
  /// `environment` must outlive this.
  explicit Executor(const Environment &environment);
  ~Executor();

  Result run(Job job);

  /// Starts `jobs`, whose results `receive` then gives in order. The earlier
  /// ones must all have been received.
  void submit(std::vector<Job> jobs);
  Result receive();
  bool isBusy() const;

  /// One of the busy `executors` whose `receive` will not wait; null if there
  /// is none after `seconds`, or if a signal came.
  static Executor *waitForAny(llvm::ArrayRef<Executor *> executors,
                              double seconds);

private:
  const Environment &environment;
  std::unique_ptr<Sandbox> sandbox;
};

/// Runs a stream of jobs on several executors, and gives the results in order.
class Pool {
public:
  Pool(const Environment &environment, unsigned size);

  /// `next` gives jobs until it has none. `done` is told each job and its
  /// result, in the order of `next`, and returns whether to go on; so does
  /// `idle`, which is called now and then while jobs take long.
  void run(llvm::function_ref<std::optional<Job>()> next, unsigned batchSize,
           llvm::function_ref<bool(Job &, Result &)> done,
           llvm::function_ref<bool()> idle = {});

private:
  const Environment &environment;
  unsigned size;
};

} // namespace assay

#endif // ASSAY_EXECUTE_EXECUTOR_H
