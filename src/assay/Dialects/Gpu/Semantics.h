#ifndef ASSAY_DIALECTS_GPU_SEMANTICS_H
#define ASSAY_DIALECTS_GPU_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addGpuSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_GPU_SEMANTICS_H
