#ifndef ASSAY_CAMPAIGN_REDUCTIONQUOTA_H
#define ASSAY_CAMPAIGN_REDUCTIONQUOTA_H

#include "assay/Campaign/Campaign.h"
#include "assay/Check/FailureSignature.h"

namespace assay {

/// The limits of one reduction in a campaign.
ReduceOptions reduceOptionsFor(const CampaignOptions &options);

/// Reducing is dear, so only some failures of each signature are reduced. Only
/// those of the shared prefix use the quota up, so all shards decide alike.
class ReductionQuota {
public:
  explicit ReductionQuota(const CampaignOptions &options);

  /// Counts a failure. Says whether it is among the first of its signature,
  /// which are reduced whatever may explain them.
  bool isAmongFirst(const FailureSignature &signature, uint64_t index);
  /// Counts a failure that nothing explains, and says whether to reduce it.
  bool admits(const FailureSignature &signature, uint64_t index);

private:
  struct Used {
    uint64_t failures = 0, unexplained = 0;
  };

  uint64_t cases, sharedPrefix;
  std::map<FailureSignature, Used> used;
};

} // namespace assay

#endif // ASSAY_CAMPAIGN_REDUCTIONQUOTA_H
