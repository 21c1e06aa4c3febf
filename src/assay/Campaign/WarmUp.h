#ifndef ASSAY_CAMPAIGN_WARMUP_H
#define ASSAY_CAMPAIGN_WARMUP_H

#include "assay/Campaign/Campaign.h"

namespace assay {

/// A profile that leans towards the features on which the subject does
/// something, and away from those that it refuses. It comes from a warm-up
/// that depends on the seed alone.
Profile learnProfile(const CampaignOptions &options,
                     const Environment &environment);

} // namespace assay

#endif // ASSAY_CAMPAIGN_WARMUP_H
