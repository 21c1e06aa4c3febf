#ifndef ASSAY_DIALECTS_TUPLES_SEMANTICS_H
#define ASSAY_DIALECTS_TUPLES_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addTuplesSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_TUPLES_SEMANTICS_H
