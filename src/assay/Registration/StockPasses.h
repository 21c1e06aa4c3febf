#ifndef ASSAY_REGISTRATION_STOCKPASSES_H
#define ASSAY_REGISTRATION_STOCKPASSES_H

#include "assay/Check/Facts.h"

namespace assay {

/// Adds what is known of upstream's passes, and their way down to `llvm`.
void addStockPasses(Facts &facts);

} // namespace assay

#endif // ASSAY_REGISTRATION_STOCKPASSES_H
