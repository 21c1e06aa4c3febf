#include "assay/Campaign/Precedents.h"

#include "llvm/ADT/StringExtras.h"

namespace assay {

bool keepsTo(const std::set<std::string> &dialects, const Finding &failure) {
  return !dialects.empty() &&
         llvm::all_of(failure.ops, [&](llvm::StringRef op) {
           return dialects.contains(op.split('.').first.str());
         });
}

// Whichever fold is at fault, it is not the subject's. So a likeness will do.
Causes::Place Precedents::findByFold(const Sighting &sighting) {
  const Finding &failure = sighting.failure;
  if (ofIncidentalFolds.empty() ||
      failure.outcome.why.code == Reason::TimedOut ||
      !keepsTo(incidentalFolders, failure))
    return {};
  std::optional<Rewrite> fold = diagnoser.findFaultyFold(failure);
  if (!fold)
    return {};
  Cause seen(failure.outcome, {.ops = *fold,
                               .stack = stackOf(failure.outcome),
                               .pattern = foldingPattern.str()});
  for (const auto &[cause, place] : ofIncidentalFolds)
    if (cause.explains(seen))
      return place;
  return {};
}

// Unreduced, one fault has many looks: a wrong value may end as poison. So a
// pattern gets only so many chances to show another.
bool Precedents::mayBeOther(const Cause &known, const Cause &seen,
                            const Sighting &sighting) {
  if (known.needsMask() && !sighting.isMasked)
    return true;
  constexpr unsigned chances = 12;
  const OpSet &dropped = sighting.dropped;
  const Variant &variant = known.variant;
  const PatternHistory &history = patternHistories[variant.pattern];
  bool dropsAlike = std::ranges::includes(dropped, variant.ops) &&
                    std::ranges::includes(history.dropped, dropped);
  return history.reductions < chances &&
         (variant.isPoison != seen.variant.isPoison ||
          known.needsMask() != sighting.isMasked ||
          (variant.isBroad && !dropsAlike));
}

Causes::Place Precedents::findByPattern(const Sighting &sighting) {
  Cause seen(sighting.failure.outcome, {});
  std::vector<std::string> guilty;
  Causes::Place first;
  for (const auto &[cause, place] : ofPatterns) {
    const std::string &pattern = cause.variant.pattern;
    if (cause.hasSameSymptom(seen) && !mayBeOther(cause, seen, sighting) &&
        (!sighting.patterns || sighting.patterns->contains(pattern))) {
      guilty.push_back(pattern);
      first = first ? first : place;
    }
  }
  if (first && diagnoser.passesWithout(sighting.failure, guilty))
    return first;
  return {};
}

/// All in one label: a call that gets an alias is not cleared by calls and by
/// aliases that were innocent apart.
static std::string obstaclesOf(const Sighting &sighting) {
  return llvm::join(llvm::filter_to_vector(sighting.labels, isObstacle), ", ");
}

Causes::Place Precedents::findByRewrite(const Sighting &sighting,
                                        const History &history) {
  const Outcome &outcome = sighting.failure.outcome;
  std::string stack = stackOf(outcome);
  // Any other thing that the subject did may be a second fault, until reducing
  // has shown twice that it is not. Obstacles are more often innocent.
  auto wasReduced = [&](const std::string &label, unsigned times) {
    auto reduced = history.reductions.find(label);
    return outcome.kind == Kind::Hang ||
           (reduced != history.reductions.end() && reduced->second >= times);
  };
  auto isCleared = [&](const std::string &label) {
    return isObstacle(label) || wasReduced(label, 2);
  };
  if (std::string obstacles = obstaclesOf(sighting);
      !obstacles.empty() && !wasReduced(obstacles, 12))
    return {};
  if (auto same = history.exact.find({sighting.labels, stack});
      same != history.exact.end())
    return same->second;
  for (const auto &[cause, place] : history.precedents) {
    const OpSet &rewrite = cause.variant.ops;
    if (isSameStack(cause.variant.stack, stack))
      return place;
    if (!rewrite.empty() && std::ranges::includes(sighting.labels, rewrite) &&
        llvm::all_of(sighting.labels, [&](const std::string &label) {
          return rewrite.contains(label) || isCleared(label);
        }))
      return place;
  }
  return {};
}

static FailureSignature signatureOf(const Sighting &sighting) {
  return Cause(sighting.failure.outcome, {}).signature;
}

Causes::Place Precedents::find(const Sighting &sighting, bool isCounted) {
  if (Causes::Place place = findByPattern(sighting))
    return place;
  if (Causes::Place place = findByFold(sighting))
    return place;
  History &history = histories[signatureOf(sighting)];
  if (isCounted) {
    // A sample is reduced in any case, since like rewrites may differ in cause.
    uint64_t number = ++history.failures;
    bool isSampled = number <= alwaysReduced || llvm::isPowerOf2_64(number);
    if (isSampled && sighting.failure.outcome.kind != Kind::Hang)
      return {};
  }
  return findByRewrite(sighting, history);
}

void Precedents::add(const Sighting &sighting, const Cause &cause,
                     Causes::Place place) {
  if (cause.blamesPattern()) {
    PatternHistory &history = patternHistories[cause.variant.pattern];
    ++history.reductions;
    history.dropped.insert(sighting.dropped.begin(), sighting.dropped.end());
    if (llvm::none_of(ofPatterns, [&](const Precedent &earlier) {
          return earlier.first.sharesFindingWith(cause);
        }))
      ofPatterns.emplace_back(cause, place);
    return;
  }
  if (cause.variant.pattern == foldingPattern &&
      keepsTo(incidentalFolders, sighting.failure))
    ofIncidentalFolds.emplace_back(cause, place);
  History &history = histories[signatureOf(sighting)];
  history.precedents.emplace_back(cause, place);
  history.exact[{sighting.labels, stackOf(sighting.failure.outcome)}] = place;
  for (const std::string &label : sighting.labels)
    if (!isObstacle(label))
      ++history.reductions[label];
  ++history.reductions[obstaclesOf(sighting)];
}

} // namespace assay
