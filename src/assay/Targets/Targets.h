#ifndef ASSAY_TARGETS_TARGETS_H
#define ASSAY_TARGETS_TARGETS_H

#include "assay/Execute/Target.h"

namespace assay {

Target dpsTarget();
Target signatureTarget();
Target tuplesTarget();
Target memRefUsesTarget();
Target loweringTarget();

/// Adds those five to `targets()`. Further calls do nothing.
void registerTargets();

} // namespace assay

#endif // ASSAY_TARGETS_TARGETS_H
