#ifndef ASSAY_DIALECTS_CONTROLFLOW_SEMANTICS_H
#define ASSAY_DIALECTS_CONTROLFLOW_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addControlFlowSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_CONTROLFLOW_SEMANTICS_H
