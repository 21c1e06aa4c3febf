#ifndef ASSAY_REDUCE_FAILUREREDUCER_H
#define ASSAY_REDUCE_FAILUREREDUCER_H

#include "assay/Execute/Sandbox.h"
#include "assay/Execute/ScratchContext.h"
#include "assay/Reduce/Reduce.h"

namespace assay {

/// The request that checks `failure` again.
Request recheck(const Failure &failure, bool wantsAfter = false);

/// If nothing names the pass at fault, the last of the pipeline is taken for
/// it.
void blameLastPass(Failure &failure);

/// The seconds to give a pass on `failure`, where it is run again and again.
/// `seconds` are those that it had, or 0 for the environment's.
double patienceWith(const Failure &failure, double seconds,
                    const Environment &environment);

/// Makes failures small. No step makes a defined module undefined, or changes
/// the signature of a failure.
class FailureReducer {
public:
  explicit FailureReducer(const Environment &environment,
                          ReduceOptions options = {});

  /// Whether `failure` happens, within a few tries. Sets its outcome and rate.
  bool reproduce(Failure &failure);

  /// Cuts the pipeline down to the first pass at fault, where that fails alone
  /// on what the passes before it made.
  void isolatePass(Failure &failure);

  /// Shrinks the subject and the module of a failure that has been reproduced.
  /// If `origin` generated it, its choices shrink first.
  void reduce(Failure &failure, const Request *origin = nullptr);

private:
  /// One that shares what `other` has loaded.
  FailureReducer(const Environment &environment, const FailureReducer &other);

  /// Whether `failure` shows, and its module runs, in this environment.
  bool isWithinReach(const Failure &failure);

  const Environment &environment;
  ReduceOptions options;
  Sandbox sandbox;
  std::shared_ptr<ScratchContext> scratch;
};

} // namespace assay

#endif // ASSAY_REDUCE_FAILUREREDUCER_H
