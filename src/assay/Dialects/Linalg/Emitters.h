// The emitters of the linalg dialect.

#ifndef ASSAY_DIALECTS_LINALG_EMITTERS_H
#define ASSAY_DIALECTS_LINALG_EMITTERS_H

#include "assay/Generator/Writer.h"

namespace assay::gen {

void addLinalgEmitters(Grammar &grammar);

/// Fills a buffer, or gives a filled tensor.
mlir::Value fill(Writer &w, mlir::Value destination);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_LINALG_EMITTERS_H
