// Reading what fuzzing campaigns leave behind, for the dashboard.

#ifndef ASSAY_REPORT_CAMPAIGNS_H
#define ASSAY_REPORT_CAMPAIGNS_H

#include "llvm/Support/Error.h"
#include "llvm/Support/JSON.h"

namespace assay::report {

/// Reads a summary.json or a planted.json. Every field that the page uses is
/// then present with the right type, and each finding has its `ir`.
llvm::Expected<llvm::json::Object> readCampaignFile(llvm::StringRef path);

/// Whether `path` is the summary of a campaign that a planted.json in the
/// folder above scores. What such a campaign finds is nothing wrong.
bool isAgainstPlantedFault(llvm::StringRef path);

} // namespace assay::report

#endif // ASSAY_REPORT_CAMPAIGNS_H
