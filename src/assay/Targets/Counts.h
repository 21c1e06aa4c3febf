// The statistics that the transforms' functions return must say what they did.

#ifndef ASSAY_TARGETS_COUNTS_H
#define ASSAY_TARGETS_COUNTS_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// Each is called `counts-agree`, and is for the successful runs of its passes.
Invariant dpsCountsAgree();
Invariant dedupCountsAgree();
Invariant memRefCountsAgree();

} // namespace assay

#endif // ASSAY_TARGETS_COUNTS_H
