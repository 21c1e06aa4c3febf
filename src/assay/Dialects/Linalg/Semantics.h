#ifndef ASSAY_DIALECTS_LINALG_SEMANTICS_H
#define ASSAY_DIALECTS_LINALG_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addLinalgSemantics(Semantics &table);
void addLinalgAggregateSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_LINALG_SEMANTICS_H
