#ifndef ASSAY_CAMPAIGN_TOOLPROBE_H
#define ASSAY_CAMPAIGN_TOOLPROBE_H

#include "assay/Campaign/Campaign.h"

namespace assay {

/// A tool that was built on another revision of LLVM does not read all that we
/// write, and may misread some. Has it print samples back with no pass, and
/// disables in `options.profile` the ops that did not survive. Returns those.
OpSet fitProfileToTool(CampaignOptions &options,
                       const Environment &environment);

} // namespace assay

#endif // ASSAY_CAMPAIGN_TOOLPROBE_H
