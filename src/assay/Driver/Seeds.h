#ifndef ASSAY_DRIVER_SEEDS_H
#define ASSAY_DRIVER_SEEDS_H

#include "assay/Campaign/Campaign.h"

namespace assay {

/// Reads the modules below `paths` into `options.seeds`, and says in `log` how
/// many could not be used. If `options` has neither a subject nor targets, each
/// seed is paired with the pipeline that its file names, unless none names any.
llvm::Error readSeeds(llvm::ArrayRef<std::string> paths,
                      const Environment &environment, CampaignOptions &options,
                      llvm::raw_ostream &log);

} // namespace assay

#endif // ASSAY_DRIVER_SEEDS_H
