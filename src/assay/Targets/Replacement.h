#ifndef ASSAY_TARGETS_REPLACEMENT_H
#define ASSAY_TARGETS_REPLACEMENT_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// `replaceAllMemRefUses`, which no pass calls, moves each buffer into half of
/// a transposed one and the program stays right, or it changes nothing. It is
/// tried where the pass has had nothing to do.
Invariant replacementIsRight();

} // namespace assay

#endif // ASSAY_TARGETS_REPLACEMENT_H
