#include "assay/Campaign/Attribution.h"

namespace assay {

/// One module may show several faults, so each known pattern is held back in
/// turn, until none is left to blame.
static Attribution matchPatterns(Failure failure, Cause cause,
                                 KnownFindings &known, Diagnoser &diagnoser) {
  std::string first = shortNameOf(cause.variant.pattern);
  std::vector<std::string> skipped;
  // What a broad pattern drops tells something only once the case is reduced.
  cause.variant.isBroad = false;
  while (cause.blamesPattern() && known.match(cause, failure.subject)) {
    skipped.push_back(cause.variant.pattern);
    failure.outcome = diagnoser.watch(failure, {skipped}).outcome;
    if (!failure.outcome.isFinding())
      return {first, true};
    cause = {failure.outcome,
             {.pattern = diagnoser.bisectPatterns(failure, skipped)}};
  }
  return {shortNameOf(cause.variant.pattern)};
}

Attribution attribute(Failure failure, KnownFindings &known,
                      const Environment &environment) {
  // Blame takes some twenty runs, which for a whole model is `reduce`'s job.
  constexpr size_t largest = 1 << 16;
  if (known.empty() && failure.text.size() > largest)
    return {};
  Diagnoser diagnoser(environment);
  if (known.empty())
    return {diagnoser.blame(failure)};
  FailureReducer reducer(environment);
  if (!reducer.reproduce(failure))
    return {};
  if (Cause cause = diagnoser.diagnose(failure); cause.blamesPattern())
    if (Attribution all =
            matchPatterns(failure, std::move(cause), known, diagnoser);
        !all.isKnown)
      return all;
  const Failure original = failure;
  // As for known findings, so that a file is known to itself.
  if (!failure.isFlaky() && failure.outcome.kind != Kind::Hang)
    reducer.reduce(failure);
  Cause cause = diagnoser.diagnose(failure);
  Traits traits(original, failure, environment);
  return {shortNameOf(cause.variant.pattern),
          known.match(cause, failure.subject,
                      failure.isFlaky() ? nullptr : &traits) != nullptr};
}

} // namespace assay
