#ifndef ASSAY_TARGETS_TARGETS_H
#define ASSAY_TARGETS_TARGETS_H

#include "assay/Execute/Target.h"

namespace assay {

class Registry;

Target dpsTarget();
Target signatureTarget();
Target tuplesTarget();
Target memRefUsesTarget();
Target loweringTarget();

/// Adds those five, but for any whose name is taken.
void addTargets(Registry &registry);

/// The same for the registry of the process.
void registerTargets();

} // namespace assay

#endif // ASSAY_TARGETS_TARGETS_H
