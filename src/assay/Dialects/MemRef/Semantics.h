#ifndef ASSAY_DIALECTS_MEMREF_SEMANTICS_H
#define ASSAY_DIALECTS_MEMREF_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addMemRefSemantics(Semantics &table);
void addMemRefViewSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_MEMREF_SEMANTICS_H
