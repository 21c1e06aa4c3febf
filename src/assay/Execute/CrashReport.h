#ifndef ASSAY_EXECUTE_CRASHREPORT_H
#define ASSAY_EXECUTE_CRASHREPORT_H

#include "assay/Check/Outcome.h"

namespace assay {

/// A finding for a process that ended with wait status `status` and wrote
/// `output`.
Outcome describeCrash(int status, llvm::StringRef output);

} // namespace assay

#endif // ASSAY_EXECUTE_CRASHREPORT_H
