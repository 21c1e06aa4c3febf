#ifndef ASSAY_DIALECTS_TENSOR_SEMANTICS_H
#define ASSAY_DIALECTS_TENSOR_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addTensorSemantics(Semantics &table);
void addTensorGatherSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_TENSOR_SEMANTICS_H
