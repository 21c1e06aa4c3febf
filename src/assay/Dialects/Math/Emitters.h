// The emitters of the math dialect.

#ifndef ASSAY_DIALECTS_MATH_EMITTERS_H
#define ASSAY_DIALECTS_MATH_EMITTERS_H

#include "assay/Generator/Grammar.h"

namespace assay::gen {

void addMathEmitters(Grammar &grammar);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_MATH_EMITTERS_H
