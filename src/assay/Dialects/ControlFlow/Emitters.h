// The emitters of the cf dialect.

#ifndef ASSAY_DIALECTS_CONTROLFLOW_EMITTERS_H
#define ASSAY_DIALECTS_CONTROLFLOW_EMITTERS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

void addBranchEmitters(Grammar &grammar);

/// Returns under a condition, where the function's own region is being written.
void emitEarlyExit(Writer &w);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_CONTROLFLOW_EMITTERS_H
