#ifndef ASSAY_CAMPAIGN_DIAGNOSER_H
#define ASSAY_CAMPAIGN_DIAGNOSER_H

#include "assay/Campaign/Cause.h"
#include "assay/Execute/Sandbox.h"
#include "assay/Execute/ScratchContext.h"

namespace assay {

/// Finds out why a failure happens, by running it with patterns held back.
class Diagnoser {
public:
  explicit Diagnoser(const Environment &environment,
                     std::function<bool()> isInterrupted = {});

  Cause diagnose(const Failure &failure);
  /// The pattern whose application is the first to make the module wrong, or
  /// `folding`, or nothing.
  std::string blame(const Failure &failure) {
    return shortNameOf(diagnose(failure).variant.pattern);
  }
  /// The first such pattern but for those `skipped`, by its full name.
  std::string bisectPatterns(const Failure &failure,
                             const std::vector<std::string> &skipped = {});
  /// Whether all is well once `patterns` are skipped.
  bool passesWithout(const Failure &failure, std::vector<std::string> patterns);

  /// Runs it again, for the feedback.
  Answer watch(const Failure &failure, PatternFilter filter = {},
               bool wantsAfter = false);
  /// What tells `failure` from others: the steps of its script or else its
  /// rewrite, and the obstacles beside them.
  OpSet labelsOf(const Failure &failure, const Feedback &feedback);
  /// What folding alone does to the module, if that goes wrong in the same way.
  std::optional<Rewrite> findFaultyFold(const Failure &failure);

private:
  Answer run(Request request, const Failure &failure);
  bool isMasked(const Failure &failure);
  /// The rewrite of `feedback` and the obstacles beside it or, where the
  /// subject made nothing, the module's ops.
  OpSet rewriteOf(const Failure &failure, const Feedback &feedback);
  /// Describes the failure that there is before any pattern applies, if the
  /// patterns only add to that.
  void lookBeforePatterns(const Failure &failure, Variant &variant);

  const Environment &environment;
  Sandbox sandbox;
  ScratchContext scratch;
  bool hasHung = false;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_DIAGNOSER_H
