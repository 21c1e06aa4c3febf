// The emitters of the vector dialect.

#ifndef ASSAY_DIALECTS_VECTOR_EMITTERS_H
#define ASSAY_DIALECTS_VECTOR_EMITTERS_H

#include "assay/Generator/Grammar.h"

namespace assay::gen {

void addVectorEmitters(Grammar &grammar);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_VECTOR_EMITTERS_H
