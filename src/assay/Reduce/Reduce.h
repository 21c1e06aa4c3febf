#ifndef ASSAY_REDUCE_REDUCE_H
#define ASSAY_REDUCE_REDUCE_H

#include "assay/Execute/Executor.h"

namespace assay {

class FailureReducer;

/// A module that a subject gets wrong.
struct Failure {
  std::string text;
  Subject subject;
  Outcome outcome;
  /// How often it failed in how many tries, where that was measured.
  unsigned failures = 0, tries = 0;
  /// If not 0, the time that a pass gets in place of the environment's.
  double passSeconds = 0;

  bool isFlaky() const { return failures < tries; }
  /// The job that checks it again.
  Job job() const;
};

/// A finding's kind, with endless recursion as a hang: whether the fuel or the
/// stack runs out first is an accident of the program's size.
Kind classOf(const Outcome &outcome);

/// A finding's reason without what differs between cases of one cause.
std::string gistOf(const Outcome &outcome);

struct ReduceOptions {
  double seconds = 60;
  /// Unlike time, a limit on attempts gives the same result on any machine.
  uint64_t attempts = UINT64_MAX;
  /// A shell command that is given a file's path, and exits with 0 if that
  /// file is still of interest. It replaces the subject.
  std::string test;
  /// Told each improvement, to keep it safe.
  std::function<void(const Failure &)> onImprovement;
  /// Asked now and then whether to stop early.
  std::function<bool()> isInterrupted;
};

/// Makes failures small. No step makes a defined module undefined, or turns one
/// kind of failure into another.
class Reducer {
public:
  Reducer(const Environment &environment, ReduceOptions options = {});

  /// Whether `failure` happens, within a few tries. Sets its outcome and rate.
  bool reproduce(Failure &failure);

  /// Cuts the pipeline down to the first pass at fault, where that fails alone
  /// on what the passes before it made.
  void isolatePass(Failure &failure);

  /// Shrinks the pipeline and the module of a failure that has been reproduced.
  /// If `origin` generated it, its choices shrink first.
  void reduce(Failure &failure, const Job *origin = nullptr);

private:
  const Environment &environment;
  std::shared_ptr<FailureReducer> reducer;
};

} // namespace assay

#endif // ASSAY_REDUCE_REDUCE_H
