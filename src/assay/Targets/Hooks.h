// The invariants of the hooks that only a transform's C++ function has.

#ifndef ASSAY_TARGETS_HOOKS_H
#define ASSAY_TARGETS_HOOKS_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// Hooks of Dps that restate its defaults give the output of the pass, and make
/// each allocation and copy. A filter that wants nothing leaves all as it is.
Invariant dpsHooksAgree();

/// A module is still lowered rightly if a user's patterns, which are written
/// with the emitter, take some of its ops, and a hook maps its memory spaces.
Invariant loweringHooksAgree();

} // namespace assay

#endif // ASSAY_TARGETS_HOOKS_H
