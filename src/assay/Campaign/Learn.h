#ifndef ASSAY_CAMPAIGN_LEARN_H
#define ASSAY_CAMPAIGN_LEARN_H

#include "assay/Campaign/Campaign.h"

namespace assay {

/// The job of a generated case, and how many of them go to a child at once.
Job generatedJob(const Subject &subject, const Profile &profile, uint64_t seed,
                 uint64_t index);
unsigned batchSizeFor(const Subject &subject);

/// A profile that leans towards the features on which the subject does
/// something, and away from those that it refuses. It comes from a trial run
/// that depends on the seed alone.
Profile learnProfile(const CampaignOptions &options,
                     const Environment &environment);

} // namespace assay

#endif // ASSAY_CAMPAIGN_LEARN_H
