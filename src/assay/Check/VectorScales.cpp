#include "assay/Check/VectorScales.h"

#include "assay/Check/EntryCheck.h"
#include "assay/Interpreter/VectorScale.h"

using namespace mlir;

namespace assay {

VectorScales::Scaled::Scaled(ModulePair &unscaled, int64_t scale)
    : scale(scale), before(withVectorScale(unscaled.before, scale)),
      after(withVectorScale(unscaled.after, scale)),
      pair(unscaled.oracle, *before, *after, unscaled.options) {}

VectorScales::VectorScales(ModulePair &pair) : original(pair.before) {
  if (pair.before != pair.after &&
      (dependsOnVectorScale(pair.before) || dependsOnVectorScale(pair.after)))
    for (int64_t scale : {2, 4})
      scaled.emplace_back(pair, scale);
}

/// Whether the original has nothing to show at a scale, as when its vectors
/// outgrow their buffers.
static bool rulesScaleOut(const Outcome &outcome) {
  return outcome.isOriginalAtFault() || outcome.why.code == Reason::NoEvidence;
}

Outcome VectorScales::check(FunctionOpInterface function, Outcome unscaled) {
  Outcome verdict = std::move(unscaled);
  for (auto &[scale, before, after, pair] : scaled) {
    if (verdict.isFinding())
      break;
    Outcome outcome = checkEntry(
        pair, cast<FunctionOpInterface>(findCounterpart(
                  function, original, *before, pair.original.program.symbols)));
    if (outcome.verdict != Verdict::Pass)
      outcome.reason += " when vscale is " + std::to_string(scale);
    bool saysMore =
        !rulesScaleOut(outcome) &&
        (verdict.verdict == Verdict::Pass || rulesScaleOut(verdict));
    if (outcome.isFinding() || saysMore)
      verdict = std::move(outcome);
  }
  return verdict;
}

} // namespace assay
