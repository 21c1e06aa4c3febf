#ifndef ASSAY_EXECUTE_CRASHREPORT_H
#define ASSAY_EXECUTE_CRASHREPORT_H

#include "assay/Check/Outcome.h"

namespace assay {

/// A finding for a process that ended with wait status `status` and wrote
/// `output`.
/// The `stack` of a fork of this process starts at its signal handler.
Outcome describeCrash(int status, llvm::StringRef output,
                      llvm::ArrayRef<void *> stack = {});

/// Whether the machine may be to blame for a finding: a process was killed, or
/// took too long. It counts only if it happens again.
bool mayBeAccident(const Outcome &outcome);

} // namespace assay

#endif // ASSAY_EXECUTE_CRASHREPORT_H
