#ifndef ASSAY_REGISTRATION_STOCKPASSES_H
#define ASSAY_REGISTRATION_STOCKPASSES_H

#include "assay/Check/Facts.h"

#include <set>

namespace assay {

/// Adds what is known of upstream's passes, and their way down to `llvm`.
void addStockPasses(Facts &facts);

/// The dialects whose folders `subject`, a pipeline or a command, only happens
/// to run: all of upstream's, or none if it has a pass that is meant to fold.
std::set<std::string> incidentalFoldersOf(llvm::StringRef subject);

} // namespace assay

#endif // ASSAY_REGISTRATION_STOCKPASSES_H
