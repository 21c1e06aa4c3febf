// From the answers of a campaign to its summary.

#ifndef ASSAY_CAMPAIGN_COUNTING_H
#define ASSAY_CAMPAIGN_COUNTING_H

#include "assay/Campaign/Campaign.h"
#include "assay/Execute/Feedback.h"

namespace assay {

/// The summary of a campaign that has yet to run its first case.
Summary startSummary(const CampaignOptions &options,
                     std::vector<Tally> tallies);

/// Counts one case, in the tally at `position`.
void countCase(Summary &summary, size_t position, const Answer &answer);

} // namespace assay

#endif // ASSAY_CAMPAIGN_COUNTING_H
