// The invariants of attributes that no transform understands, or whose meaning
// depends on where they stand.

#ifndef ASSAY_TARGETS_SURVIVAL_H
#define ASSAY_TARGETS_SURVIVAL_H

#include "assay/Targets/Invariants.h"

namespace assay {

/// The attributes of an unknown dialect on a function, a call, a return or a
/// store are on some op of the output. So are a call's `TailCallKind` and a
/// store's alignment.
Invariant attributesSurvive();

/// If each direct call had its callee's argument and result attributes of
/// unknown dialects, each still has.
Invariant callsKeepStep();

/// An attribute that names a result by its position still names that result.
Invariant namedResultsFollow();

/// A function that an attribute of an unknown dialect names keeps its type,
/// since whoever reads that attribute may call it.
Invariant mentionedFunctionsStay();

} // namespace assay

#endif // ASSAY_TARGETS_SURVIVAL_H
