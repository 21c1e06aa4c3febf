#ifndef ASSAY_CHECK_ENTRYCHECK_H
#define ASSAY_CHECK_ENTRYCHECK_H

#include "assay/Check/ModulePair.h"

namespace assay {

/// Compares an entry point on many inputs and in every calling context that
/// could matter. It passes only if some run was evidence and none was in doubt.
Outcome checkEntry(ModulePair &pair, mlir::FunctionOpInterface function);

} // namespace assay

#endif // ASSAY_CHECK_ENTRYCHECK_H
