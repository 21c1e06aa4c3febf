// The property that every target has: generated programs give no finding.

#ifndef ASSAY_PROPS_SUPPORT_TARGETPROPERTY_H
#define ASSAY_PROPS_SUPPORT_TARGETPROPERTY_H

#include "assay/Execute/Target.h"

namespace assay::test {

/// Checks `cases` generated programs against `target`, which need not be
/// registered. A failure prints the seed and the reduced program. Also fails if
/// a smaller share than `leastCompared` was compared, or than `leastChanged`
/// changed; both are between 0 and 1. Link `AssayTargetProperty` for it.
void checkTarget(const Target &target, unsigned cases, double leastCompared,
                 double leastChanged);

/// The invariants of `target` that would be broken if `pipeline` made `after`
/// of `before`, one a line.
std::string listBrokenInvariants(const Target &target, llvm::StringRef pipeline,
                                 llvm::StringRef before, llvm::StringRef after);

} // namespace assay::test

#endif // ASSAY_PROPS_SUPPORT_TARGETPROPERTY_H
