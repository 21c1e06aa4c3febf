#ifndef ASSAY_CAMPAIGN_TRIAGE_H
#define ASSAY_CAMPAIGN_TRIAGE_H

#include "assay/Campaign/Campaign.h"
#include "assay/Campaign/KnownFindings.h"
#include "assay/Campaign/Precedents.h"

namespace assay {

/// Finds the cause of each failing case. It must be given them in the order of
/// their numbers. Only failures of the warm-up, which every shard runs, spare
/// later ones from being reduced, so shards reduce what one campaign would.
class Triage {
public:
  /// `isInterrupted` is asked before each attempt of a reduction, so it can
  /// also keep other work going.
  Triage(const CampaignOptions &options, const Environment &environment,
         std::vector<Finding> known,
         const std::function<bool()> &isInterrupted);

  /// The failing case as a finding, with the pass at fault.
  llvm::Expected<Sighting> examine(const Request &request,
                                   const Answer &answer);
  /// Where a failure counts as it is. Null if it is to be reduced first.
  Causes::Place placeUnreduced(const Sighting &sighting, bool isInWarmUp) {
    return precedents.find(sighting, isInWarmUp);
  }
  /// Reduces a failure, and says where it counts. Null if it was an accident.
  Causes::Place reduceAndPlace(const Sighting &sighting, const Request &request,
                               bool isInWarmUp);
  /// Adds what the subject makes of a finding, for people to see.
  void addOutput(Finding &finding);

  std::vector<Finding> findings() const { return causes.counted(); }
  /// The files of those known findings that the campaign's subject could have
  /// shown, and that no longer fail.
  std::vector<std::string> findFixed();

private:
  bool confirm(Finding &failure);
  Causes::Place place(Finding reduced, const Cause &cause);

  const CampaignOptions &options;
  const Environment &environment;
  FailureReducer reducer;
  Diagnoser diagnoser;
  KnownFindings known;
  Precedents precedents;
  Causes causes;
  ScratchContext scratch;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_TRIAGE_H
