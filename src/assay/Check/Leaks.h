#ifndef ASSAY_CHECK_LEAKS_H
#define ASSAY_CHECK_LEAKS_H

#include "assay/Check/Facts.h"

namespace assay {

/// Whether the pipeline that made `after` is to blame for a new leak. One that
/// makes buffers leaves freeing them to a later one.
bool owesDeallocation(mlir::ModuleOp before, mlir::ModuleOp after,
                      const Facts &facts);

} // namespace assay

#endif // ASSAY_CHECK_LEAKS_H
