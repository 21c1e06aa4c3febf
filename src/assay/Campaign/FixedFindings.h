#ifndef ASSAY_CAMPAIGN_FIXEDFINDINGS_H
#define ASSAY_CAMPAIGN_FIXEDFINDINGS_H

#include "assay/Campaign/Campaign.h"

namespace assay {

/// The files of those `known` findings that the campaign's subject could have
/// shown, and that no longer fail.
std::vector<std::string> findFixed(llvm::ArrayRef<Finding> known,
                                   const CampaignOptions &options,
                                   const Environment &environment);

} // namespace assay

#endif // ASSAY_CAMPAIGN_FIXEDFINDINGS_H
