// What the dashboard says, in the types of page/types.d.ts. The scripts in that
// folder draw it.

#ifndef ASSAY_REPORT_PAGEDATA_H
#define ASSAY_REPORT_PAGEDATA_H

#include "assay/Report/Campaigns.h"

namespace assay::report {

/// A `Stamp`: when something happened, and at which commit.
llvm::json::Object describeStamp(llvm::StringRef commit, llvm::StringRef date);

/// A `Machine` for each that has any of `runs`.
llvm::json::Array describeMachines(llvm::ArrayRef<Run> runs);

/// A `Subject` for each that `campaigns` have tested, the latest first.
llvm::json::Array describeSubjects(llvm::ArrayRef<Campaign> campaigns);

/// A `Cause` for each that `campaigns` have found or have seen fixed.
llvm::json::Array describeCauses(llvm::ArrayRef<Campaign> campaigns);

} // namespace assay::report

#endif // ASSAY_REPORT_PAGEDATA_H
