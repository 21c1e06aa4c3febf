#ifndef ASSAY_CAMPAIGN_PRECEDENTS_H
#define ASSAY_CAMPAIGN_PRECEDENTS_H

#include "assay/Campaign/Causes.h"
#include "assay/Campaign/Diagnoser.h"

namespace assay {

/// A failing case, before it is reduced.
struct Sighting {
  Finding failure;
  /// What the subject did to all of it.
  OpSet labels;
  /// The ops that became fewer, as a broad pattern's cause lists them.
  OpSet dropped;
  /// The patterns that fired; unknown where the subject crashed.
  std::optional<std::set<std::string>> patterns;
  bool isMasked = false;
};

/// Whether there are any `dialects`, and the module has ops of those alone.
bool keepsTo(const std::set<std::string> &dialects, const Finding &failure);

/// Reducing is dear, so a failure is spared it if earlier ones leave no doubt
/// of its cause. Known findings have no say in this, so the campaign that gave
/// them gives no others.
class Precedents {
public:
  /// Faulty folds of the dialects `incidentalFolders` are not the subject's.
  Precedents(Diagnoser &diagnoser, std::set<std::string> incidentalFolders)
      : diagnoser(diagnoser), incidentalFolders(std::move(incidentalFolders)) {}

  /// Where a failure counts as it is; null if it is to be reduced. If
  /// `isCounted`, it has a bearing on later ones.
  Causes::Place find(const Sighting &sighting, bool isCounted);
  /// Records that a failure was reduced to `cause`, which counts at `place`.
  void add(const Sighting &sighting, const Cause &cause, Causes::Place place);

private:
  using Precedent = std::pair<Cause, Causes::Place>;
  /// Of the failures of one signature.
  struct History {
    uint64_t failures = 0;
    std::vector<Precedent> precedents;
    /// By all that the subject did to a case, and its stack.
    std::map<std::pair<OpSet, std::string>, Causes::Place> exact;
    /// How many of the failures that were reduced had each label.
    std::map<std::string, unsigned> reductions;
  };

  /// Of the failures that were reduced to one pattern.
  struct PatternHistory {
    unsigned reductions = 0;
    /// All that they dropped before they were reduced.
    OpSet dropped;
  };

  /// Whether a failure could show another fault of the pattern of `known`.
  bool mayBeOther(const Cause &known, const Cause &seen,
                  const Sighting &sighting);
  Causes::Place findByPattern(const Sighting &sighting);
  Causes::Place findByFold(const Sighting &sighting);
  static Causes::Place findByRewrite(const Sighting &sighting,
                                     const History &history);

  Diagnoser &diagnoser;
  std::set<std::string> incidentalFolders;
  std::vector<Precedent> ofPatterns, ofIncidentalFolds;
  std::map<std::string, PatternHistory> patternHistories;
  std::map<FailureSignature, History> histories;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_PRECEDENTS_H
