#ifndef ASSAY_CAMPAIGN_TRIAGE_H
#define ASSAY_CAMPAIGN_TRIAGE_H

#include "assay/Campaign/Causes.h"
#include "assay/Campaign/ReductionQuota.h"
#include "assay/Reduce/FailureReducer.h"

namespace assay {

/// Finds the cause of each failing case. It must be given them in the order of
/// their numbers.
///
/// A failure that an earlier one explains is not reduced. But only failures of
/// the shared prefix explain others. A shard that is told of all those
/// therefore reduces just the cases that one campaign would.
class Triage {
public:
  Triage(const CampaignOptions &options, const Environment &environment,
         std::vector<Finding> known);

  /// The failing case as a finding, with the pass at fault.
  llvm::Expected<Finding> examine(const Request &request,
                                  const Outcome &outcome);
  /// Where a failure counts as it is. Null if it is to be reduced first.
  Causes::Place placeUnreduced(const Finding &failure, uint64_t index);
  /// Reduces a failure, and says where it counts.
  Causes::Place reduceAndPlace(Finding failure, const Request &request);

  std::vector<Finding> findings() const { return causes.counted(); }

private:
  void reduce(Finding &failure, const Request &request);

  const Environment &environment;
  const uint64_t sharedPrefix;
  std::vector<Finding> known;
  FailureReducer reducer;
  ReductionQuota quota;
  Causes causes;
  std::unique_ptr<mlir::MLIRContext> context;
  uint64_t contextUses = 0;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_TRIAGE_H
