// A summary as JSON, under any name in its folder.

#ifndef ASSAY_CAMPAIGN_SUMMARYFILE_H
#define ASSAY_CAMPAIGN_SUMMARYFILE_H

#include "assay/Campaign/Summary.h"

namespace assay {

llvm::Error writeSummary(const Summary &summary, const llvm::Twine &path);

/// Also reads the findings that it lists, which are below the same folder.
llvm::Expected<Summary> readSummary(const std::string &path,
                                    const Environment &environment);

} // namespace assay

#endif // ASSAY_CAMPAIGN_SUMMARYFILE_H
