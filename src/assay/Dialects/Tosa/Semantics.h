#ifndef ASSAY_DIALECTS_TOSA_SEMANTICS_H
#define ASSAY_DIALECTS_TOSA_SEMANTICS_H

#include "assay/Interpreter/Semantics.h"

namespace assay::dialects {

void addTosaSemantics(Semantics &table);
void addTosaElementwiseSemantics(Semantics &table);
void addTosaLayoutSemantics(Semantics &table);
void addTosaReductionSemantics(Semantics &table);
void addTosaWindowSemantics(Semantics &table);

} // namespace assay::dialects

#endif // ASSAY_DIALECTS_TOSA_SEMANTICS_H
