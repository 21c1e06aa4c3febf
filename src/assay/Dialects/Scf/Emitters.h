// The emitters of the scf dialect.

#ifndef ASSAY_DIALECTS_SCF_EMITTERS_H
#define ASSAY_DIALECTS_SCF_EMITTERS_H

#include "assay/Generator/Grammar.h"

namespace assay::gen {

void addScfEmitters(Grammar &grammar);
void addParallelEmitters(Grammar &grammar);

} // namespace assay::gen

#endif // ASSAY_DIALECTS_SCF_EMITTERS_H
