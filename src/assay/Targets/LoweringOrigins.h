// The invariants that follow each op of the input to the ops that it becomes.

#ifndef ASSAY_TARGETS_LOWERINGORIGINS_H
#define ASSAY_TARGETS_LOWERINGORIGINS_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// What an op says that changes no result, such as `nontemporal`, `no_inline`
/// or an unknown attribute, is said by an op that it becomes.
Invariant propertiesArrive();

/// What is static in an address or a descriptor is folded, each constant is
/// there once, and a stack slot of ours is not made again by a loop.
Invariant codeIsLean();

} // namespace assay

#endif // ASSAY_TARGETS_LOWERINGORIGINS_H
