#ifndef ASSAY_DIALECTS_MLPROGRAM_SEMANTICS_H
#define ASSAY_DIALECTS_MLPROGRAM_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addMlProgramSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_MLPROGRAM_SEMANTICS_H
