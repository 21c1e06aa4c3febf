#ifndef ASSAY_TARGETS_LOWERINGHINTS_H
#define ASSAY_TARGETS_LOWERINGHINTS_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// A load or store through `memref.distinct_objects` has an alias scope, and
/// one through `memref.assume_alignment` an assumption in its block. No run
/// can show that a hint is lost.
Invariant hintsArrive();

} // namespace assay

#endif // ASSAY_TARGETS_LOWERINGHINTS_H
