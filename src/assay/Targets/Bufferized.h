#ifndef ASSAY_TARGETS_BUFFERIZED_H
#define ASSAY_TARGETS_BUFFERIZED_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// Whether the output is still right after upstream's bufferization. A false
/// `restrict` or `writable` means nothing to an interpreter, and shows only so.
Problem checkBufferized(const Transformation &done);

} // namespace assay

#endif // ASSAY_TARGETS_BUFFERIZED_H
